"""A whole answer to statements that can each be judged alone, and their verdicts to one."""
