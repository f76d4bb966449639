"""What tries to be a private tag is refused, and other brackets are prose."""

import pytest

from tirada.text.markup import to_plain
from tirada.text.markup.passages import BadTagError, split

TRIES = [
    *("[pribado]a", "[privada]a[/privada]", "[PRIVADOS] a", "[pirvado=Ysa]a", "[prívado]: a"),
    *("[privado para Gorr]a", "[Privado para Gorr]: a", "[privado Gorr] a", "[privado: Ysa] a"),
    *("[en privado] a", "[mensaje privado a Ysa] a", "[privado es un cylon", "[priv]a"),
    *("[secreto]a[/secreto]", "[secreto] a [/secreto]", "[secreto]Es él", "[secerto=Ysa] a"),
    *("[susurro=Ysa]a", "[susurro a Ysa] a", "[whisper to Ysa] a", "[hide] a [/hide]"),
    *("[nota para el Director] a", "[sólo para Ysa] a", "[gm] a [/gm]", "[para=Ysa]a[/para]"),
    *("{privado}a", "<private>a</private>", "(privado)a(/privado)", "(privado=Ysa) a"),
    *("[Secreto] texto", "[SECRETO] Informe 12", "[Secreto]\nEs él", "[secret] He lies"),
    *("[Secreto]: a", "[Secreto: es él]", "[Secreto Ysa] a", "[Secreto - Ysa] a", "[secreto es él"),
    *("[En secreto] a", "[Secretly] I take it", "[Oculto] a", "[hidden] a", "[Susurro] a"),
    *("[**Privado**] a", "[\xa0privado] a", "[Nota privada] a", "[Nota secreta: Ysa] a"),
    *("[Sólo Director] a", "[Para el DJ] a", "[GM only] a", "[to the GM] a", "[al máster] a"),
]
PROSE = [
    *("[Irene]: Recibido", "[Canal privado]", "[Alto secreto]", "[Secreto de estado]"),
    *("[Hidden door]", "[Oculto tras la puerta (cerrada)]", "[Secret Service]: Halt", "[Whimper]"),
    *("[whispers] Come.", "[Susurrando] Ven.", "[Al fondo]", "[Para el motor]", "[Solo en casa]"),
    *("[Susurra] Ven.", "[Nota: es de noche]", "[Nota del Director]", "[Director]: Tirad"),
    *("[Private Ryan]: Sir", "[Privado de sueño]", "[Prado]: Voy", "[Primate]", "[Secretaria]Sí"),
    *("Habla (en privado) y (solo para ella) ríe", "[Para Irene]: Voy", "[Solo]"),
]


@pytest.mark.parametrize("typed", TRIES)
def test_a_try_at_a_private_tag_is_refused_and_a_stored_one_is_shown(typed):
    with pytest.raises(BadTagError) as caught:
        split(f"Abre. {typed}")
    assert (caught.value.fault, caught.value.tag in typed) == ("near_miss", True)
    assert to_plain(typed) == typed.replace("**", "")


@pytest.mark.parametrize("typed", PROSE)
def test_other_brackets_are_prose(typed):
    assert (split(typed), to_plain(typed)) == ([typed], typed)


def test_a_link_to_a_page_is_no_try():
    assert split("[[Privada]]") == ["[[Privada]]"]


@pytest.mark.parametrize(
    "typed", ["[secreto]a[/secreto]", "[privado: Ysa]a[/privado]", "{privado}"]
)
def test_one_backslash_shows_it(typed):
    assert (split(f"\\{typed}"), to_plain(f"\\{typed}")) == ([f"\\{typed}"], typed)


def test_one_does_not_hide_a_true_tag_that_follows_it():
    _, passage, _ = split("\\(privado=a [privado]b[/privado]")
    assert passage.words == "b"
