"""Draw everything in static/img/ but icons.svg: `python scripts/art/draw.py`."""

import shutil
from pathlib import Path

import bots
import deck
import tiles
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).resolve().parents[2] / "static" / "img"


def share_picture() -> str:
    """What a chat app shows beside a link. It has no word but the name, so it serves every language."""
    frieze = "".join(
        f'<use href="#tile" transform="translate({x} {y})scale(.6667)"/>'
        for x in range(40, 1200, 80)
        for y in (40, 590)
    )
    fan = "".join(
        f'<use href="#card-{card}" color="{"#c8102e" if card[1] in "HD" else "#14181f"}"'
        ' filter="drop-shadow(0 1px 2px #0008)"'
        f' transform="translate(600 786)rotate({(place - 2) * 10.5})translate(-95-555)scale(1.9)"/>'
        for place, card in enumerate(["AH", "7C", "JD", "QS", "KH"])
    )
    return (
        f'<svg width="1200" height="630">{deck.sprite("pt")}'
        f'<defs><g id="tile">{tiles.motif(tiles.COBALT)}</g></defs>'
        f'<rect width="1200" height="630" fill="{tiles.GLAZE}"/>'
        f'{frieze}<rect y="80" width="1200" height="470" fill="{tiles.COBALT}"/>{fan}'
        f'<text x="600" y="208" text-anchor="middle" font-family="Noto Serif, Georgia, serif" font-weight="700"'
        f' font-size="124" fill="{tiles.GLAZE}">Sueca</text></svg>'
    )


def paint(pictures: dict[str, tuple[str, int, int]]) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, (picture, width, height) in pictures.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            page.set_content(
                f"<style>body{{margin:0}}body>svg{{display:block;width:100vw;height:100vh}}</style>{picture}"
            )
            page.screenshot(path=IMAGES / name, omit_background=name.endswith(".png"))
        browser.close()


def main() -> None:
    (IMAGES / "tile.svg").write_text(tiles.tile())
    (IMAGES / "back.svg").write_text(deck.back())
    (IMAGES / "bots.svg").write_text(bots.portraits())
    (IMAGES / "logo.svg").write_text(tiles.logo())
    for language in deck.COURT_LETTERS:
        (IMAGES / f"deck-{language}.svg").write_text(deck.sprite(language))
    paint(
        {
            "icon-180.png": (tiles.logo(bleed=True), 180, 180),
            "icon-192.png": (tiles.logo(), 192, 192),
            "icon-512.png": (tiles.logo(bleed=True), 512, 512),
            "share.jpg": (share_picture(), 1200, 630),
        }
    )


if __name__ == "__main__":
    main()
