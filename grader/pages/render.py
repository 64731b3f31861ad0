"""Page templates. Everything put into one is escaped."""

from typing import Any

import jinja2

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("grader", "pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_templates.filters["points"] = lambda value: f"{round(value, 2):g}"


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)
