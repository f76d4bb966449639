"""What Galáctica adds to the pages."""

from tirada.games.galactica.play.characters import Character
from tirada.table.views.reader import CampaignReader
from tirada.web.forms.specs import hand_made
from tirada.web.games.galactica.builder import draft as builder
from tirada.web.games.galactica.forms import rolls, table
from tirada.web.games.galactica.sheet import SheetView
from tirada.web.games.screens import Screens


class GalacticaScreens(Screens):
    router = builder.router
    draft = builder.GalacticaDraft
    forms = hand_made(
        "galactica/forms",
        attack=rolls.AttackForm,
        roll_check=rolls.CheckForm,
        use_skill=rolls.CheckForm,
        roll_opposed=rolls.OpposedForm,
        first_aid=rolls.FirstAidForm,
        keep_temper=rolls.TemperForm,
        continue_complex_action=rolls.WorkForm,
        request_roll=table.RequestForm,
        take_cover=table.cover_form,
        spend_experience=table.experience_form,
        request_story_edit=table.story_form,
        set_pilot=table.pilot_form,
        close_chapter=table.players_characters,
        ask_intuition=table.intuition_form,
        decide_death=table.death_form,
        restore_life=table.healing_form,
        deal_damage=None,
        gain_item=None,
        start_complex_action=None,
    )
    saved = ("set_cover", "set_pilot")
    directing = {
        "web.galactica.rolls": ("request_roll", "start_complex_action", "drop_complex_action"),
        "web.galactica.story": ("award_points", "allow_trait", "advance_time", "close_chapter"),
        "web.galactica.harm": ("deal_damage", "restore_life", "decide_death"),
        "web.galactica.ground": ("set_cover", "set_pilot"),
    }

    def sheet(self, reader: CampaignReader, actor_id: str) -> SheetView:
        world = reader.advice.glance()
        actor = world.find(Character, actor_id) or reader.actors.known(actor_id)  # if retired
        assert isinstance(actor, Character)
        return SheetView(reader, world, actor)


SCREENS = GalacticaScreens()
