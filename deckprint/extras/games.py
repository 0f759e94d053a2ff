"""The rules' text: the built-in ways to play, or the user's own."""

from typing import NamedTuple

from deckprint.model import Design


class Chapter(NamedTuple):
    heading: str
    text: str


_TWO_CARD_GAMES = {
    "Collector": "Deal one card to each player and stack the rest face up. Find the match between your top card "
    "and the stack, call it, and put the stack's card on yours. When the stack is gone, the most cards win.",
    "Clear out": "Put one card in the middle and share out the rest as face-up piles. Call the match between your "
    "top card and the middle, and lay yours on top. The first with no cards left wins.",
    "Parcel post": "Deal one card to each player and stack the rest face up. Call the match between the stack and "
    "another player's top card, and deliver the stack's card to them. When the stack is gone, the fewest cards win.",
    "Daisy": "Lay one card face down, with five face up around it. Turn the middle one over. Call its match with "
    "any petal to pick that petal. Refill and go on while the cards last. The most petals win.",
    "Caterpillar": "Play as one team, against the clock. Lay down a card. Take turns to draw the next, name its "
    "match with the last one, and add it to the row. Can you beat your time for the whole deck?",
}
_THREE_CARD_GAMES = {
    "Collector": "Deal one card to each player and make two face-up stacks. Call the symbol that your top card "
    "shares with both, and take either stack's card. When a stack is gone, the most cards win.",
    "Clear out": "Put two cards in the middle and share out the rest. Call the symbol that your top card shares "
    "with both, and lay yours on either. The first with no cards left wins.",
    "Parcel post": "Deal one card to each player and stack the rest face up. Call the symbol that the stack shares "
    "with two players' top cards, and deliver its card to one of them. The fewest cards win.",
    "Three up": "Turn three cards over at once. The first to call the symbol on all three keeps one of them; "
    "shuffle the other two back. The most cards win.",
    "Caterpillar": "Play as one team, against the clock. Lay down two cards. Take turns to draw the next, name the "
    "symbol that it shares with the last two, and add it to the row.",
}


def built_in_rules(design: Design, has_faces: bool) -> list[Chapter]:
    if design.group == 3:
        idea = "Any three cards share exactly one symbol."
    elif design.colourings > 1:
        idea = (
            "Every card shows the same pictures. On any two cards, exactly one picture has the same colour."
        )
    elif design.matches > 1:
        idea = f"Any two cards share exactly {design.matches} symbols. A match counts once you have named them all."
    else:
        idea = "Any two cards share exactly one symbol."
    looks = (
        "It may look different on each card, such as a picture and its word."
        if has_faces
        else "Size and direction do not matter."
    )
    games = _THREE_CARD_GAMES if design.group == 3 else _TWO_CARD_GAMES
    start = "Shuffle first. Everyone looks at once, and the first to name the match gets the card."
    return [Chapter("The idea", f"{idea} {looks} {start}"), *(Chapter(*game) for game in games.items())]


def own_rules(text: str) -> list[Chapter]:
    """A line that starts with "# " is a heading. Everything else prints as typed."""
    chapters: list[tuple[str, list[str]]] = [("", [])]
    for line in text.replace("\t", " ").splitlines():
        if line.startswith(("# ", "## ")):
            chapters.append((line.partition(" ")[2].strip(), []))
        elif line.strip() or not chapters[-1][1]:
            chapters[-1][1].append(line.rstrip())
        else:
            chapters.append(("", []))
    found = (Chapter(heading, "\n".join(lines).strip()) for heading, lines in chapters)
    return [chapter for chapter in found if any(chapter)]
