"""Sphinx's settings for the Python reference. A public class or function that it lacks, or that has no docstring,
gives a warning, and `./run reference` fails on any warning."""

import inspect
import logging
import re
import sys
from typing import Any

project = "Precept"
html_show_copyright = False
html_theme = "nature"

extensions = ["sphinx.ext.autodoc"]
default_role = "code"
add_module_names = False
autodoc_default_options = {"undoc-members": True, "show-inheritance": True}
autodoc_member_order = "bysource"
autoclass_content = "both"
autodoc_mock_imports = ["gymnasium", "pettingzoo"]  # so that they need not be installed

log = logging.getLogger("sphinx.precept")


def check_docstring(app: Any, kind: str, name: str, thing: Any, options: Any, lines: list[str]) -> None:
    if kind not in ("class", "exception", "function") or not thing.__module__.startswith("precept"):
        return
    # A dataclass with no docstring is given its signature as one.
    if not thing.__doc__ or thing.__doc__.startswith(thing.__name__ + "("):
        log.warning("%s needs a docstring", name)


def check_all_seen(app: Any, environment: Any) -> None:
    seen = {name.rpartition(".")[2] for name in environment.get_domain("py").objects}
    for name in sorted(set(sys.modules["precept"].__all__) - seen - {"__version__"}):
        log.warning("index.rst leaves out precept.%s", name)


def own_signature(app: Any, kind: str, name: str, thing: Any, *rest: Any) -> tuple[str, None] | None:
    """An environment would otherwise show the arguments of the mock that stands for its base class."""
    if kind != "class" or not name.endswith("Env"):
        return None
    parameters = list(inspect.signature(thing.__init__).parameters.values())[1:]
    shown = (each.replace(annotation=each.empty) for each in parameters)
    return re.sub(r"<function (\S+) at \w+>", r"\1", f"({', '.join(map(str, shown))})"), None


def setup(app: Any) -> None:
    app.connect("autodoc-process-docstring", check_docstring)
    app.connect("autodoc-process-signature", own_signature)
    app.connect("env-updated", check_all_seen)
