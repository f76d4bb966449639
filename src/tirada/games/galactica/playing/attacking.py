"""The attack, from the defender's choice to the damage on the sheet."""

from tirada.engine.actions import Action, step
from tirada.engine.audience import DIRECTOR
from tirada.engine.facts import Target
from tirada.engine.questions import Amount, Option, Question
from tirada.games.galactica import damage
from tirada.games.galactica.attacks import grade_attack
from tirada.games.galactica.gear import Weapon
from tirada.games.galactica.ladder import DamageKind
from tirada.games.galactica.playing import after_rolls, hits
from tirada.games.galactica.playing.characters import GalacticaPlay, Unit, unit_of
from tirada.games.galactica.playing.defenses import Defender
from tirada.games.galactica.playing.hits import Hit
from tirada.games.galactica.playing.rolls import Roll, roll_plainly, verdict_on
from tirada.text import Who, msg

MOST_DAMAGE = 999


class Attacking(Action):
    kind = "attack"

    roll: Roll  # with any die that points bought before it
    weapon: Weapon
    defenders: list[Defender]  # several, for an explosive
    blast_open: bool = False  # the Director has yet to say who else is inside it
    landed: list[Hit] = []

    @step
    def director_says_who_is_inside(self, play: GalacticaPlay) -> None:
        if not self.blast_open:
            return
        aimed_at, fight = self.defenders[0].body, play.fight_of(self.roll.roller)
        units = [unit_of(play, fighter.actor) for fighter in fight.fighters] if fight else []
        apart = (aimed_at, self._attacker(play).body.id)
        near = {unit.body.id: unit for unit in units if unit.body.id not in apart}
        text = msg("galactica.prompts.blast", weapon=self.weapon.label, target=Who(aimed_at))
        question = Question(
            actor=None,
            text=text,
            options=[Option(id="go", label=msg("galactica.prompts.go_on"))],
            default="go",
            toggles=[Option(id=body, label=Who(body)) for body in near],
            insist=True,  # or the wait itself would tell of hidden fighters
        )
        inside = play.ask(question).toggles
        self.defenders += [Defender(mind=near[body].mind.id, body=body) for body in inside]

    @step
    def choose_defenses(self, play: GalacticaPlay) -> None:
        text = msg("galactica.prompts.defend", attacker=self._attacker(play).body.who)
        asked = [(d, d.question(play, text, melee=self.weapon.melee)) for d in self.defenders]
        due = [(defender, question) for defender, question in asked if question]
        answers = play.ask_all([question for _, question in due])
        for (defender, _), answer in zip(due, answers, strict=True):
            defender.choose(play, answer)

    @step
    def roll_dice(self, play: GalacticaPlay) -> None:
        rolls = [self.roll, *self._defense_rolls()]
        for roll in rolls:
            roll.roll(play)
        for roll in rolls:
            roll.roll_against(play)

    @step
    def attacker_rerolls(self, play: GalacticaPlay) -> None:
        after_rolls.offer_rerolls(play, [self._attack_roll(play)])

    @step
    def director_forces_rerolls(self, play: GalacticaPlay) -> None:
        after_rolls.force_rerolls(play, [self.roll, *self._defense_rolls()])

    @step
    def attacker_adds_points(self, play: GalacticaPlay) -> None:
        after_rolls.offer_points(play, [self._attack_roll(play)])

    @step
    def defenders_reroll(self, play: GalacticaPlay) -> None:
        after_rolls.offer_rerolls(play, self._threatened(play))

    @step
    def defenders_add_points(self, play: GalacticaPlay) -> None:
        after_rolls.offer_points(play, self._threatened(play))

    @step
    def hit_or_miss(self, play: GalacticaPlay) -> None:
        for defender in self.defenders:
            difficulty = defender.difficulty(play, self.roll)
            if grade_attack(self.roll.total, difficulty, play.book.settings).succeeded:
                defender.margin = self.roll.total.value - difficulty
        self._report(play)
        if not self._struck():
            self.finish()

    @step
    def roll_damage(self, play: GalacticaPlay) -> None:
        values = self._roll_weapon(play)
        kind = self.weapon.damage and self.weapon.damage.kind
        for defender in self._struck():
            cover = defender.cover(play) if self.weapon.explosive else None
            dealt = damage.hit_damage(defender.margin or 0, kind, damage.blast_total(values, cover))
            self.landed.append(Hit(target=defender.body, payer=defender.mind, damage=dealt))

    @step
    def director_sets_damage_between_scales(self, play: GalacticaPlay) -> None:
        from_craft = self._attacker(play).is_craft
        due = [hit for hit in self.landed if unit_of(play, hit.target).is_craft != from_craft]
        answers = play.ask_all([_between_scales(play, hit) for hit in due])
        for hit, answer in zip(due, answers, strict=True):
            if answer.option != "rolled":
                hit.damage = damage.hit_damage(0, DamageKind[answer.option.upper()], answer.amount)

    @step
    def take_off_armor(self, play: GalacticaPlay) -> None:
        hits.apply_armor(play, self.landed)

    @step
    def targets_buy_off_damage(self, play: GalacticaPlay) -> None:
        hits.offer_points(play, self.landed)

    @step
    def mark_damage(self, play: GalacticaPlay) -> None:
        hits.land(play, self.landed)

    def _attacker(self, play: GalacticaPlay) -> Unit:
        return unit_of(play, self.roll.roller)

    def _defense_rolls(self) -> list[Roll]:
        return [defender.roll for defender in self.defenders if defender.roll]

    def _struck(self) -> list[Defender]:
        return [defender for defender in self.defenders if defender.margin is not None]

    def _to_hit(self, play: GalacticaPlay, defender: Defender) -> int:
        return defender.difficulty(play, self.roll) + (play.book.settings.attack_ties == "miss")

    def _attack_roll(self, play: GalacticaPlay) -> Roll:
        """Knowing, if the attacker may, what it takes to hit the first target."""
        first = self.defenders[0]
        known = self._attacker(play).knows(first.unit(play))
        self.roll.needed = self._to_hit(play, first) if known else None
        return self.roll

    def _threatened(self, play: GalacticaPlay) -> list[Roll]:
        """The defences that have been beaten, or may have been for all that their rollers know."""
        rolls = []
        for defender in self.defenders:
            short = self.roll.total.value - self._to_hit(play, defender) + 1
            known = defender.unit(play).knows(self._attacker(play))
            if defender.roll and (not known or (short > 0 and not self.roll.total.all_ones)):
                defender.roll.needed = defender.roll.total.value + short if known else None
                rolls.append(defender.roll)
        return rolls

    def _report(self, play: GalacticaPlay) -> None:
        """Figures go to those who see both sides' dice; who hit whom, to all who see the target."""
        attacker = self._attacker(play)
        for at, defender in enumerate(self.defenders):
            unit, difficulty = defender.unit(play), defender.difficulty(play, self.roll)
            label = defender.describe(play)
            if at == 0:
                outcome = grade_attack(self.roll.total, difficulty, play.book.settings)
                seen = unit.onlookers
                target = Target(
                    value=difficulty, label=label, margin=defender.margin, audience=seen
                )
                play.show(self.roll.card(target, verdict_on(outcome, seen), attacker.onlookers))
            if defender.roll:
                play.show(defender.roll.card(audience=unit.onlookers))
            if at > 0:
                key = "galactica.lines.difficulty_for"
                line = msg(key, target=unit.body.who, difficulty=difficulty, how=label)
                play.tell(line, attacker.onlookers & unit.onlookers, "aside")
            key = "galactica.lines.misses" if defender.margin is None else "galactica.lines.hits"
            play.tell(msg(key, actor=attacker.body.who, target=unit.body.who), unit.body.watchers)

    def _roll_weapon(self, play: GalacticaPlay) -> list[int]:
        weapon = self.weapon
        if weapon.damage is None:
            return []
        title = msg("galactica.terms.damage_of", weapon=weapon.label, dice=weapon.damage.label)
        pool = damage.weapon_pool(weapon.damage, weapon.label)
        roll = roll_plainly(play, self.roll.roller, "damage", title, pool)
        knowers = DIRECTOR
        for defender in self._struck():
            knowers |= defender.unit(play).body.onlookers
        play.show(roll.card(audience=self._attacker(play).onlookers & knowers))
        return [each.value for each in roll.rolled]


def _between_scales(play: GalacticaPlay, hit: Hit) -> Question:
    kinds = [kind.name.lower() for kind in DamageKind]
    return Question(
        actor=None,
        text=msg(
            "galactica.prompts.between_scales",
            target=play.actor(hit.target).who,
            damage=hits.in_words(damage.Harm(*hit.damage)),
        ),
        options=[
            Option(id="rolled", label=msg("galactica.prompts.as_rolled")),
            *(Option(id=kind, label=msg(f"galactica.choices.{kind}")) for kind in kinds),
        ],
        default="rolled",
        amount=Amount(label=msg("galactica.fields.damage_amount"), most=MOST_DAMAGE),
        topic=hit.target,
    )
