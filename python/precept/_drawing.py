"""How a notebook draws a position."""

from html import escape

from precept._core import Position

CELL = 40  # pixels
COLOURS = {"white": "#f7f4ec", "black": "#26282c", "red": "#d2452f", "yellow": "#e9b824", "blue": "#3272c8",
           "green": "#3b9458"}
OTHER_COLOURS = ("blue", "red", "green", "yellow", "black", "white")


def _piece(players: list[str], owner: int, glyph: str, x: float, y: float) -> str:
    name = players[owner] if owner >= 0 and players[owner] in COLOURS else OTHER_COLOURS[owner % len(OTHER_COLOURS)]
    disc = f'<circle cx="{x}" cy="{y}" r="16" fill="{COLOURS[name]}" stroke="#0006"/>' if owner >= 0 else ""
    ink = "#222" if owner < 0 or name in ("white", "yellow") else "#fff"
    return f'{disc}<text x="{x}" y="{y}" fill="{ink}" dominant-baseline="central">{escape(glyph)}</text>'


def position_html(position: Position, standing: str) -> str:
    """A picture of the board. A game that has none, or that draws lines and hands, keeps its text."""
    cells = position._cells()
    if not cells:
        return f"<pre>{escape(str(position))}\n{escape(standing)}</pre>"
    parts = []
    for name, column, row, glyph, owner in cells:
        x, y = CELL * column, CELL * row
        parts.append(f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="#e6d7b8" stroke="#a8946a">'
                     f"<title>{escape(name)}</title></rect>")
        if glyph:
            parts.append(_piece(position.game.players, owner, glyph, x + CELL / 2, y + CELL / 2))
    width = CELL * (max(cell[1] for cell in cells) + 1)
    height = CELL * (max(cell[2] for cell in cells) + 1)
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="20" '
            f'text-anchor="middle">{"".join(parts)}</svg><p>{escape(standing)}</p>')
