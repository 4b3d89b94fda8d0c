"""Each chooser picks the operands and the formula that a claim means, and no more."""
