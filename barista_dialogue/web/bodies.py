"""The JSON that comes in with a request, and the errors that go back."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from barista_dialogue.domain import limits


def _without_nul(text: str) -> str:
    if "\0" in text:  # A ROS string would end there, and PostgreSQL takes none.
        raise ValueError("there is a NUL character in this")
    return text


Text = Annotated[str, AfterValidator(_without_nul)]
Id = Annotated[str, Field(max_length=128), AfterValidator(_without_nul)]
Turn = Annotated[int, Field(ge=0, lt=2**32)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


_Body = TypeVar("_Body", bound=Body)


async def read(request: Request, kind: type[_Body]) -> _Body:
    # No form on another site can send this type, even from a browser that names no origin.
    media_type = request.headers.get("content-type", "").partition(";")[0]
    if media_type.strip().lower() != "application/json":
        raise HTTPException(415, "send JSON, with Content-Type: application/json")
    content = bytearray()
    try:
        async for chunk in request.stream():
            content += chunk
            if len(content) > limits.JSON_LINE_BYTES:
                raise too_large()
        return kind.model_validate_json(content)
    except ClientDisconnect:
        raise HTTPException(400, "the body is cut short") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the body"
        raise HTTPException(400, f"{where}: {first['msg']}") from None


def too_large() -> HTTPException:
    return HTTPException(413, f"the body is over the limit of {limits.JSON_LINE_BYTES // 1024} KiB")


def refusal(error: HTTPException) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if error.status_code == 401 else error.headers
    return JSONResponse({"error": error.detail}, error.status_code, headers)
