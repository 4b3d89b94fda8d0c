"""Fresh test data by the paper's constructions. Labels follow from how a pair was built; the solver has no say."""
