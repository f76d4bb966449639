"""What every part of the API answers with."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

Exact = Annotated[str, Field(description='A fraction in lowest terms, such as "5/12" or "1".')]
RuleAddress = Annotated[str | None, Field(description="Its `table/row` in the rules reference.")]


class Model(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Refusal(Model):
    code: str = Field(description="Stable, and the same in every language.")
    message: str = Field(description="The cause and the mend, by `Accept-Language`.")


class Done(Model):
    id: str | None = Field(description="Of what was made or changed, if anything has one.")


class Choice(Model):
    id: str
    label: str


class Phrase(Model):
    text: str
    rule: RuleAddress


def a_file(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route whose answer is not one of the API's models."""
    return {200: {"content": {media_type: {} for media_type in media_types}}}
