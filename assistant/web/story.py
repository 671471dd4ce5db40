"""The night's write-up, as a file for the MC to save."""

from typing import Literal

from pydantic import BaseModel, Field
from starlette.responses import Response

from assistant.conversation.writeup.markdown import markdown
from assistant.conversation.writeup.page import page
from assistant.conversation.writeup.story import of_night
from assistant.table import Table


class Wanted(BaseModel):
    form: Literal["html", "md"] = "html"
    night: int | None = Field(default=None, ge=1, le=10**9)


def download(table: Table, wanted: Wanted) -> Response:
    story = of_night(table.campaign, table.pack, wanted.night)
    text, kind = (page(story), "html") if wanted.form == "html" else (markdown(story), "markdown")
    name = f"{story.title.lower().replace(' ', '-')}.{wanted.form}"
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, f"text/{kind}")
