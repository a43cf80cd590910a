"""Reading a request's body, up to a limit."""

from starlette.requests import Request

from ecluse.errors import TooLarge

MAX_BODY_BYTES = 16 * 2**20


async def read_body(request: Request, most: int = MAX_BODY_BYTES) -> bytes:
    """Stops as soon as the limit is passed, whether or not a length was announced."""
    refusal = TooLarge(f"the request body is over {most:,} bytes; send less at a time")
    if int(request.headers.get("content-length", 0)) > most:
        raise refusal
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise refusal
    return bytes(body)
