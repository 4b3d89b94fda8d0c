"""The shapes in the OpenAPI document. They describe only: rows are checked by the code that checks a file's."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Label = Literal["entailment", "neutral", "contradiction"]


class Passage(BaseModel):
    """A passage as a retriever returns it, with `text` or `page_content`."""

    model_config = ConfigDict(extra="allow")

    text: str | None = None
    page_content: str | None = None


class Pair(BaseModel):
    """Evidence and a claim. The other field names that `solver predict` knows work too."""

    model_config = ConfigDict(extra="allow")

    id: Any = Field(None, description="Returned as it was sent.")
    premise: str | list[str | Passage] = Field(examples=["The trail is 5 km long."])
    hypothesis: str = Field(examples=["The trail is over 3 miles long."])


class Answer(BaseModel):
    """An answer to a question, and what was retrieved for it. The names of ragas and DeepEval work too."""

    model_config = ConfigDict(extra="allow")

    id: Any = Field(None, description="Returned as it was sent.")
    contexts: str | list[str | Passage] = Field(examples=[["The trail is 5 km long."]])
    answer: str = Field(examples=["5,000 m"])
    question: str | None = Field(None, examples=["How long is the trail?"])


class Probabilities(BaseModel):
    entailment: float
    neutral: float
    contradiction: float


class Span(BaseModel):
    """Offsets count Unicode code points, and `end` is past the last."""

    start: int
    end: int
    text: str


class Source(Span):
    passage: int


class Evidence(Source):
    side: Literal["premise", "hypothesis"] = Field(alias="in")


class Notice(BaseModel):
    code: str
    message: str


class Figure(Span):
    status: Literal["stated", "derived", "contradicted", "unsupported"]
    expected: str | None = Field(description="What the evidence gives for the same thing.")
    calculation: str | None
    evidence: list[Source]


class Claim(Span):
    label: Label
    confidence: float
    explanation: str
    figures: list[Figure]


class Verdict(BaseModel):
    id: Any
    label: Label
    confidence: float
    probabilities: Probabilities
    route: Literal["symbolic", "neural"]
    method: str
    abstained: bool
    explanation: str
    evidence: list[Evidence]
    warnings: list[Notice]
    claims: list[Claim] = Field(default_factory=list, description="Only from a server started with --breakdown.")


class BadRow(BaseModel):
    id: Any
    line: int = Field(description="The row's place in the request, from 1.")
    label: None
    error: str


class Refusal(BaseModel):
    error: str


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    queued_rows: int
