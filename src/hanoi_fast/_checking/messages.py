"""Chat messages, as dicts or as the objects of a library."""

from collections.abc import Mapping
from typing import Any

from .._model.wording import show

NO_REPLY = "No message is the assistant's; pass its reply, or the text alone."
_TEXT_PARTS = "text", "output_text"


def is_chat(value: object) -> bool:
    """Whether it is a message, or a list with a message among its items."""
    if not isinstance(value, (list, tuple)):
        return _is_message(value)
    if not value or isinstance(value[0], (str, list, tuple, int)):
        return False  # so that no long list of moves is searched
    return any(map(_is_message, value))


def reply_in(chat: Any) -> str | None:
    """The text of the assistant's last message. A user's or a tool's text is never judged."""
    for message in reversed(chat) if isinstance(chat, (list, tuple)) else [chat]:
        if _field(message, "role") == "assistant":
            return _text_of(_field(message, "content"))
    return None


def _is_message(value: object) -> bool:
    return isinstance(_field(value, "role"), str) and _field(value, "content", ...) is not ...


def _text_of(content: Any) -> str:
    if content is None:  # the model only calls a tool
        return ""
    if isinstance(content, str):
        return content
    if isinstance(content, (list, tuple)) and all(_field(part, "type") for part in content):
        parts = [part for part in content if _field(part, "type") in _TEXT_PARTS]
        return "\n".join(_text_of(_field(part, "text")) for part in parts)
    raise TypeError(f"the content of a message must be text, got {show(content)}")


def _field(value: object, name: str, default: object = None) -> Any:
    return value.get(name, default) if isinstance(value, Mapping) else getattr(value, name, default)
