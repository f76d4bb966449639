"""What Galáctica adds to the pages."""

from tirada.games.galactica.playing.characters import Character
from tirada.table.picture import Picture
from tirada.web.galactica import builder, roll_forms, table_forms
from tirada.web.galactica.knowledge import (
    dying_after_a_fight,
    known_world,
    patients,
    standing_enemies,
)
from tirada.web.galactica.sheet import SheetView
from tirada.web.links import Offer
from tirada.web.screens import Screens


class GalacticaScreens(Screens):
    router = builder.router
    forms = {
        "attack": roll_forms.AttackForm,
        "roll_check": roll_forms.CheckForm,
        "use_skill": roll_forms.CheckForm,
        "roll_opposed": roll_forms.OpposedForm,
        "first_aid": roll_forms.FirstAidForm,
        "keep_temper": roll_forms.TemperForm,
        "continue_complex_action": roll_forms.WorkForm,
        "request_roll": table_forms.RequestForm,
        "take_cover": table_forms.cover_form,
        "spend_experience": table_forms.experience_form,
        "request_story_edit": table_forms.story_form,
        "set_pilot": table_forms.pilot_form,
        "close_chapter": table_forms.chapter_form,
        "ask_intuition": table_forms.intuition_form,
        "decide_death": table_forms.death_form,
        "restore_life": table_forms.healing_form,
        **dict.fromkeys(
            ("deal_damage", "gain_item", "start_complex_action"),
            table_forms.layout_only,
        ),
    }
    directing = {
        "web.galactica.rolls": ("request_roll", "start_complex_action", "drop_complex_action"),
        "web.galactica.story": ("award_points", "allow_trait", "advance_time", "close_chapter"),
        "web.galactica.harm": ("deal_damage", "restore_life", "decide_death"),
        "web.galactica.ground": ("set_cover", "set_pilot"),
    }

    def sheet(self, picture: Picture, actor_id: str) -> SheetView:
        actor = picture.known(actor_id)
        assert isinstance(actor, Character)
        return SheetView(picture, actor)

    def reminders(self, picture: Picture) -> list[Offer]:
        return [
            Offer(
                "decide_death",
                picture.voice("web.galactica.in_danger", name=actor.name),
                "heart-pulse",
                {"subject": actor.id},
            )
            for actor in dying_after_a_fight(picture)
        ]

    def urgencies(self, picture: Picture) -> list[Offer]:
        dying = dying_after_a_fight(picture)
        own = [picture.actor(each.id) for each in picture.playable] if dying else []
        helpers = [each.id for each in own if not (each.out or picture.fight_of(each.id))]
        return [
            Offer(
                "first_aid",
                picture.voice("galactica.terms.first_aid_for", target=actor.name),
                "heart-pulse",
                {"actor": helpers[0], "target": actor.id},
            )
            for actor in (dying if helpers else [])
        ]

    def moves(self, picture: Picture, actor_id: str) -> list[Offer]:
        icons = {"attack": "crosshair", "take_cover": "shield", "use_skill": "dices"}
        actor, fight = picture.known(actor_id), picture.fight_of(actor_id)
        labels = {}
        if fight and not fight.enemies_of(actor_id):
            icons["attack"] = icons.pop("attack")  # to the end, where it is folded away
            labels["use_skill"] = "web.scene.roll"  # short enough for the row that it moves up to
        if patients(picture, actor_id):
            icons["first_aid"] = "heart-pulse"
        if isinstance(actor, Character) and actor.projects:
            icons["continue_complex_action"] = "wrench"
        return [
            Offer(kind, picture.voice(labels.get(kind, f"galactica.commands.{kind}")), icon)
            for kind, icon in icons.items()
        ]

    def quick_attacks(self, picture: Picture, actor_id: str) -> list[Offer]:
        fight = picture.fight_of(actor_id)
        if not (fight and picture.actor(actor_id).npc):
            return []
        return [
            Offer("attack", enemy.name, fields={"target": enemy.id}, at_once=True)
            for enemy in standing_enemies(known_world(picture, fight), fight, actor_id)
        ]

    def idle_orders(self, picture: Picture, actor_id: str) -> set[str]:
        actor = picture.known(actor_id)
        assert isinstance(actor, Character)
        idle = set() if actor.sheet.has("lady_luck") else {"reroll"}
        same_as_default = "roll_at_once" if actor.npc else "ask"
        idle.add(f"when_asked_to_roll={same_as_default}")
        if actor.npc and not actor.sheet.plot_points:
            idle |= {"after_roll", "against_damage", "most_points", "reserve", "initiative_reroll"}
            idle |= {"after_defense"} if "reroll" in idle else set()
        return {f"orders.{name}" for name in idle}


SCREENS = GalacticaScreens()
