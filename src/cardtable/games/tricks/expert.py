"""The expert."""

from cardtable.engine.advice import Advisor


class Expert(Advisor):
    pass
