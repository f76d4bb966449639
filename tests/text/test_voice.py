from tirada.errors import unknown_name
from tirada.text import Term, Voice, Who, msg
from tirada.text.messages import cause_of
from tirada.text.names import fold


def test_a_reader_hears_only_the_names_that_they_may_know():
    line = msg("engine.lines.leaves", actor=Who("spy"))
    assert Voice("en", {"spy": "Six"}).say(line) == "Six leaves the fight."
    assert Voice("en").say(line) == "Someone leaves the fight."


def test_somebody_unknown_has_no_capital_inside_a_sentence():
    line = msg("engine.errors.not_your_turn", actor=Who("spy"))
    assert "to someone. Wait" in Voice("en").say(line)


def test_a_refusal_can_be_told_without_its_mend_whatever_the_names_in_it():
    refusal = msg("engine.errors.not_your_turn", actor="Dr. Baltar")
    assert Voice("en").say(cause_of(refusal)) == "The turn hasn't come to Dr. Baltar."


def test_braces_in_a_name_are_not_gaps():
    line = msg("engine.lines.leaves", actor="{actor.__class__}")
    assert Voice("en").say(line) == "{actor.__class__} leaves the fight."


def test_spanish_joins_with_e_before_the_sound_of_i():
    spanish = Voice("es")
    assert spanish.say(["Ana", "Gorr", "Inés"]) == "Ana, Gorr e Inés"
    assert spanish.say(["agua", "hielo"]) == "agua y hielo"
    assert spanish.say(["Gorr", "Ysa"]) == "Gorr e Ysa"
    assert spanish.say(["Gorr", "Yago"]) == "Gorr y Yago"


def test_a_count_picks_the_plural():
    assert Voice("en")("web.campaign.closed_scenes", count=1) == "1 closed scene"
    assert Voice("en")("web.campaign.closed_scenes", count=2) == "2 closed scenes"


def test_names_match_whatever_their_case_accents_and_punctuation():
    assert fold("  Lanza-COHETES ") == fold("lanza cohetes")
    assert fold("Orión") == fold("orion")


def test_a_near_miss_is_offered_the_name_that_was_meant():
    error = unknown_name("Pistla", Term("las armas", "the weapons"), ["Fusil", "Pistola"])
    assert error.explain("es") == "No encuentro «Pistla» en las armas. ¿Querías decir «Pistola»?"


def test_a_long_quantity_has_its_thousands_marked_as_its_reader_does():
    limits = {"megabytes": 30, "posts": 20_000}
    assert "30 MB y 20.000 mensajes" in Voice("es")("web.imports.limits", **limits)
    assert "20,000" in Voice("en")("web.imports.limits", **limits)
    marked = [Voice("es").number(each, "+") for each in (9999, 10_000, -1_234_567)]
    assert marked == ["+9999", "+10.000", "-1.234.567"]


def test_a_number_that_is_to_be_typed_again_keeps_its_bare_digits():
    assert "123456" in Voice("en")("orion.voyages.lines.sector_seed", seed=123456)
