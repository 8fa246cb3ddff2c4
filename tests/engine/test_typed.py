import random

import pytest

from engine.errors import AmbiguousMove, IllegalMove, Refusal, UnreadableMove
from engine.puzzles.starter import starter_puzzles
from engine.rules.base import Status
from engine.rules.catalogue import BUFFALO_BILL, GAMES, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import format_line, parse_line
from engine.typed.playing import play_typed, read_moves
from engine.typed.undoing import undo_or_redo
from language import language_for, speaking
from render.text import button_labels
from tests.games import FULL_GAMES, position, reference, sloppy_game

GARDEN = position("2C 7H|8S|KD TH|8D||", "QC 9S", up=(0, 0, 9, 0))
FANS = position("5C AH|AH|KS 3D|QC", "KD")


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("7h 8s", "7H-1-2"),
        ("  7H→8♠ ", "7H-1-2"),
        ("7♥️ on 8♠️", "7H-1-2"),
        ("\ufeff“7h-1-2”", "7H-1-2"),
        ("7H–1–2", "7H-1-2"),
        ("７ｈ\u00a0８ｓ", "7H-1-2"),
        ("7h to pile 4", "7H-1-4"),
        ("10♥ home", "TH-3-up"),
        ("th up", "TH-3-up"),
        ("10 of Hearts to the foundation", "TH-3-up"),
        ("ten of hearts home", "TH-3-up"),
        ("Queen of clubs to an empty pile", "QC-r-5"),
        ("qc", "QC-r-5"),
        ("hearts 7 spades 8", "7H-1-2"),
        ("♥7♠8", "7H-1-2"),
        ("h7 s8, hearts ten home", "7H-1-2 TH-3-up"),
        ("seven hearts eight spades", "7H-1-2"),
        ("7 hearts 4", "7H-1-4"),
        ("7h from pile 1 to 8s", "7H-1-2"),
        ("move the 7 of hearts in pile one onto the 8 of spades", "7H-1-2"),
        ("7h on 8d in pile 4 from 1", "7H-1-4"),
        ("7h8s", "7H-1-2"),
        ("7 h -> 8 s", "7H-1-2"),
        ("7:hearts: 8:spades:", "7H-1-2"),
        ("💡 Play **7♥→8♠**.", "7H-1-2"),
        ("1 2", "7H-1-2"),
        ("from pile 1 to pile 4", "7H-1-4"),
        ("to 4 from 1", "7H-1-4"),
        ("1 to 8d", "7H-1-4"),
        ("1-2 3 home, reserve to 3", "7H-1-2 TH-3-up QC-r-3"),
        ("qc-r-6", "QC-r-6"),
        ("7h 8s 10h home qc kd", "7H-1-2 TH-3-up QC-r-3"),
        ("7h 8s,\r\n10h home; then qc kd.", "7H-1-2 TH-3-up QC-r-3"),
    ],
)
def test_garden_moves_as_people_type_them(typed, line):
    assert format_line(read_moves(WILDFLOWER, GARDEN, typed)) == line


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("ah 2 home", "AH-2-up"),
        ("kd home", "KD-r-down"),
        ("3d cell ks down", "3D-3-r KS-3-down"),
        ("park qc", "QC-4-r"),
        ("qc park", "QC-4-r"),
        ("park qc in a cell", "QC-4-r"),
        ("K♦↓ from cell", "KD-r-down"),
        ("K♦↓ cell", "KD-r-down"),
        ("park qc then park 3", "QC-4-r 3D-3-r"),
        ("put qc in a free cell", "QC-4-r"),
        ("fan 2 up", "AH-2-up"),
        ("ah home up from 1", "AH-1-up"),
        ("K♠↓3 +1", "3D-3-r KS-3-down"),
        ("K♠↓ dig 1", "3D-3-r KS-3-down"),
        ("ks home +1 qc cell", "3D-3-r KS-3-down QC-4-r"),
        ("king of spades from fan 3 down, parking 1 card", "3D-3-r KS-3-down"),
        ("qc to an empty cell", "QC-4-r"),
    ],
)
def test_fan_moves_as_people_type_them(typed, line):
    assert format_line(read_moves(BUFFALO_BILL, FANS, typed)) == line


@pytest.mark.parametrize(
    ("rules", "typed", "error", "reason"),
    [
        (WILDFLOWER, "", UnreadableMove, "no move"),
        (WILDFLOWER, "7x 8s", UnreadableMove, "`7x`"),
        (WILDFLOWER, "7h @everyone", UnreadableMove, "read `@everyone` as"),
        (WILDFLOWER, "7h", AmbiguousMove, "7H 8S`, `7H 8D` or `7H 5"),
        (WILDFLOWER, "9s 8s", IllegalMove, "one rank higher"),
        (WILDFLOWER, "2c 5", IllegalMove, "covered"),
        (WILDFLOWER, "7h 9", IllegalMove, "no pile 9"),
        (WILDFLOWER, "7h-2-4", IllegalMove, "not in that place"),
        (WILDFLOWER, "qc home", IllegalMove, "A♣ comes first"),
        (WILDFLOWER, "2h home", IllegalMove, "home already"),
        (WILDFLOWER, "7h reserve", IllegalMove, "Nothing ever goes"),
        (WILDFLOWER, "7h 8s, 9s 8d", IllegalMove, "Move 2 of 2"),
        (BUFFALO_BILL, "ah home", AmbiguousMove, "AH-1-up` or `AH-2-up"),
        (BUFFALO_BILL, "ks home", IllegalMove, r"covered.*`KS-3-down \+1`"),
        (BUFFALO_BILL, "K♠↓3 +2", IllegalMove, "wrong number of cards"),
        (WILDFLOWER, "10♥…Q♥ home", IllegalMove, "10♥ through Q♥ cannot go home"),
        (WILDFLOWER, "3", UnreadableMove, "what goes where"),
        (WILDFLOWER, "5 1", IllegalMove, "Pile 5 is empty"),
        (WILDFLOWER, "2 1", IllegalMove, "8♠ cannot go on 7♥"),
        (WILDFLOWER, "9 1", IllegalMove, "no pile 9"),
        (WILDFLOWER, "r 1", IllegalMove, "No card in the reserve"),
        (WILDFLOWER, "r 5", AmbiguousMove, "9S 5` or `QC 5"),
        (WILDFLOWER, "7h on 8s in pile 4", IllegalMove, "8♠ is not in that place"),
        (MINI_WILDFLOWER, "8c home", IllegalMove, "has no 8♣"),
        (MINI_WILDFLOWER, "7h 8c", IllegalMove, "has no 8♣"),
        (BUFFALO_BILL, "qc 3", IllegalMove, "Nothing is ever placed"),
    ],
)
def test_bad_input_says_why(rules, typed, error, reason):
    with pytest.raises(error, match=reason):
        read_moves(rules, FANS if rules is BUFFALO_BILL else GARDEN, typed)


def test_a_sweep_is_typed_by_its_ends_and_may_stop_short():
    here = position("3H 2H AH|AH|4H")
    assert format_line(read_moves(BUFFALO_BILL, here, "ah...2h up from 1")) == "AH-1-up 2H-1-up"
    assert format_line(read_moves(BUFFALO_BILL, here, "ah through 4h")) == "AH-1-up 2H-1-up 3H-1-up 4H-3-up"
    with pytest.raises(AmbiguousMove, match="where A♥ is"):
        read_moves(BUFFALO_BILL, position("AH|AH|2H"), "A♥…2♥↑")


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_typing_makes_the_turns_that_tapping_makes(rules, autoplay):
    rng = random.Random(6)
    for deal in range(1, 9):
        fresh = tapped = Game.start(rules, deal, autoplay=autoplay)
        labels = []
        while len(labels) < 12 and (decisions := rules.decisions(tapped.position) + rules.sweeps(tapped.position)):
            decision = rng.choice(decisions)
            labels.append(button_labels(rules, tapped.position, decisions)[decisions.index(decision)])
            tapped = tapped.play(decision, autoplay=autoplay)
        if labels:
            assert play_typed(fresh, ", ".join(labels), autoplay=autoplay) == tapped


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_game_written_out_in_full_is_read_as_its_turns(rules):
    for deal in range(1, 9):
        if (tapped := sloppy_game(rules, deal, random.Random(deal), 20)).turns:
            assert play_typed(Game.start(rules, deal), format_line(tapped.moves), autoplay=True) == tapped


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("rules", FULL_GAMES.values(), ids=FULL_GAMES)
def test_another_solvers_line_can_be_pasted_into_a_fresh_game(rules, autoplay):
    for record in reference("solved", rules.id)[:15]:
        if "line" in record:
            game = play_typed(
                Game.start(rules, int(record["deal"]), autoplay=autoplay), record["line"], autoplay=autoplay
            )
            assert game.status is Status.WON
            assert game.cost <= record["cost"]


def test_a_move_that_autoplay_makes_may_be_named_but_only_once():
    fresh = Game.start(WILDFLOWER, 2000027)
    game = play_typed(fresh, "8s 9s, 7h 8c, 9s 10s, 3c home", autoplay=True)
    assert game.turns <= 4
    automatic = next(step[1] for step in game.steps[1:] if len(step) > 1)
    assert play_typed(fresh, f"8s 9s, 7h 8c, 9s 10s, 3c home, {automatic.card} home", autoplay=True) == game
    with pytest.raises(IllegalMove, match="Move 6 of 6"):
        play_typed(fresh, f"8s 9s, 7h 8c, 9s 10s, 3c home, {automatic} {automatic}", autoplay=True)


def test_an_illegal_move_is_never_skipped():
    game = play_typed(Game.start(BUFFALO_BILL, 2000129), "ac up", autoplay=True)
    with pytest.raises(IllegalMove, match="Move 1 of 2"):
        play_typed(game, "ac home, 8c cell", autoplay=True)
    with pytest.raises(IllegalMove, match="Move 1 of 2: A♥ is home already"):
        play_typed(Game.start(WILDFLOWER, 100001), "ah home, 5s 6s", autoplay=True)
    with pytest.raises(IllegalMove, match="home already"):
        play_typed(Game.start(WILDFLOWER, 100001), "AH-r-up", autoplay=True)


def test_every_legal_move_can_be_typed_at_the_start_of_a_puzzle():
    repeats = 0
    for puzzle in starter_puzzles():
        game = Game.restore(puzzle.rules, puzzle.deal, (puzzle.game.moves,))  # as the database gives it
        moves = game.rules.legal_moves(game.position)
        for move in [move for move in moves if move in game.moves] + moves[:1]:
            repeats += move in game.moves
            assert play_typed(game, str(move), autoplay=False).steps[1:] == ((move,),)
    assert repeats > 20


def test_a_move_from_a_puzzles_history_is_not_skipped_in_a_longer_line():
    history = play_typed(Game.start(WILDFLOWER, 100001), "5s 6s", autoplay=True).moves
    puzzle = Game.restore(WILDFLOWER, 100001, (history,))
    for earlier in history:
        with pytest.raises(IllegalMove, match="Move 1 of 2"):
            play_typed(puzzle, f"{earlier} 4d 5s", autoplay=True)


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("de", "Herz 7 auf Pik 8"),
        ("de", "7 Herz 8 Pik"),
        ("de", "die Herz Sieben auf die Pik Acht"),
        ("de", "Stapel 1 Pik 8"),
        ("es", "el siete de corazones sobre el ocho de picas"),
        ("es", "corazones 7 a picas 8"),
        ("fr", "le sept de cœur sur le huit de pique, s'il te plaît"),
        ("fr", "coeur 7 sur la pile deux"),
        ("pl", "siódemkę kier na ósemkę pik"),
        ("pl", "kier 7 na pik 8"),
        ("pt_BR", "sete de copas no oito de espadas"),
        ("pt_BR", "copas 7 em espadas 8"),
    ],
)
def test_ranks_are_typed_as_words_and_before_or_after_their_suits(code, typed):
    with speaking(language_for(code)):
        assert format_line(read_moves(WILDFLOWER, GARDEN, typed)) == "7H-1-2"


@pytest.mark.parametrize(
    ("code", "typed", "quoted"),
    [
        ("en", "7h to Bánana", "Bánana"),
        ("de", "Herz 7 auf Größe", "Größe"),
        ("fr", "7h sur l’Éléphant", "l’Éléphant"),
        ("en", "7h <@123>", "<@123>"),
        ("en", "7h `**Loud**`", "**Loud**"),
        ("en", "7h \u202ex\x1b", "\ufffdx\ufffd"),
        ("en", "X" * 500, "X" * 40 + "…"),
    ],
)
def test_a_refusal_quotes_the_word_as_it_was_typed_and_as_text(code, typed, quoted):
    with speaking(language_for(code)), pytest.raises(UnreadableMove) as refusal:
        read_moves(WILDFLOWER, GARDEN, typed)
    assert str(refusal.value).split("`")[1] == quoted


@pytest.mark.parametrize(
    ("code", "undo", "redo"),
    [
        ("en", "Undo!", "redo"),
        ("de", "Rückgängig", "wiederholen"),
        ("es", "¡Deshaz!", "rehacer"),
        ("fr", "annule", "rétablir"),
        ("pl", "cofnij ruch", "ponów"),
        ("pt_BR", "voltar", "refaz"),
    ],
)
def test_each_language_has_its_words_for_undo_and_redo(code, undo, redo):
    with speaking(language_for(code)):
        assert [undo_or_redo(text) for text in (undo, "undo", redo, "redo")] == ["undo", "undo", "redo", "redo"]
        assert not any(map(undo_or_redo, ("", "7h 8s", f"7h {undo}")))


def test_any_text_gives_a_legal_line_or_a_refusal():
    rng = random.Random(4)
    pieces = [
        *[
            "7h",
            "8s",
            "10",
            "♥",
            "ah",
            "kd",
            "qc",
            "home",
            "up",
            "down",
            "r",
            "cell",
            "empty",
            "1",
            "2",
            "26",
            "99",
            "0",
            "-",
            ",",
            "→",
            "of",
            "park",
            "from",
            "+1",
            "²",
            "٣",
            "ſ",
            "İ",
            "`",
        ],
        " ",
        "\n",
        "\0",
    ]
    accepted = 0
    for _ in range(6000):
        rules, here = rng.choice([(WILDFLOWER, GARDEN), (BUFFALO_BILL, FANS)])
        words = [
            rng.choice(pieces) if rng.random() < 0.95 else chr(rng.randrange(0x3000)) for _ in range(rng.randint(1, 5))
        ]
        try:
            line = read_moves(rules, here, rng.choice(["", " "]).join(words))
        except Refusal:
            continue
        assert rules.replay(here, parse_line(format_line(line))) == here.after(line)
        accepted += 1
    assert accepted > 30
