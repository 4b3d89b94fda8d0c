"""What is different about running in one of Ray's actors."""

from dataclasses import replace

from solver.settings import Settings


def within_grant(settings: Settings) -> Settings:
    """Keep `auto` off the GPUs in an actor that asked for none. Ray lets it see them all, so each would take GPU 0."""
    import ray

    in_worker = ray.is_initialized() and ray.get_runtime_context().worker.mode == ray.WORKER_MODE
    if settings.device == "auto" and in_worker and not ray.get_gpu_ids():
        return replace(settings, device="cpu")
    return settings
