"""Campaigns with something of everything in them, and their files taken apart."""

import gzip
import json
from base64 import b64encode
from io import BytesIO
from types import SimpleNamespace

from tests.support.club import Seat
from tests.support.orion_crew import Crew
from tests.support.pictures import animation
from tests.support.stored import a_picture
from tirada.table.campaigns import file as campaign_file
from tirada.table.campaigns import lobby

WHISPER = "The captain is a traitor"
PLOT = "The relay is a trap"


def lived_in(club, game):
    """A campaign in which a prompt waits for the first player."""
    group = {"galactica": _galactica, "orion": _orion}[game](club)
    director, (first, second) = group.director, group.players
    upload = b64encode(a_picture())
    director.do("edit_campaign", pitch="Far from *home*", deadline_hours=48)
    second_picture = director.do("upload_picture", picture=b64encode(animation()))
    director.write("The hangar is **cold**.", picture=upload, pictures=[second_picture])
    first.do("set_portrait", character=first.character, picture=upload)
    first.do("describe", character=first.character, private_notes="Owes money")
    post = first.write("I look arund.", notes="Carefully", rolls=["2d6+1 lookout"])
    first.do("edit_post", entry=post, text="I look around.", notes="Carefully")
    second.write(WHISPER, recipients=[])
    director.write(PLOT, scene=director.do("open_scene", title="Plans", purpose="notes"))
    director.play("roll_dice", notation="d20")
    director.do("undo", scene=group.scene)
    text = "Ask [[The relay]]. [private=player2]It is a trap[/private]"
    chart = director.do("upload_picture", picture=upload)
    page = director.do("save_page", title="Briefing", text=text, folder="Orders", recipients=None)
    director.do("save_page", page=page, title="The relay", add_pictures=[chart])
    director.do("pin_page", page=page, scene=group.scene)
    director.do("show_page", page=page, scene=group.scene, recipients=[first.character])
    first.do("save_page", title="Debts", text="See [[The relay]].", shared=True)
    director.do("save_npc", name="Lurker", secrecy="hidden", folder="Spies", description="Thin")
    director.do("bookmark_post", entry=post)
    group.club.table.mark_read(first.reader(), group.scene, post)
    assert first.prompts
    return group


def _galactica(club):
    """The rifleman has fired at Lena, who has yet to choose her defence."""
    group = club.campaign("galactica")
    lena = group.players[0]
    rifleman = group.npc("Rifleman", "bruno")
    group.director.play("award_points", subjects=[lena.character], reason="A good plan")
    lena.play("give_orders", orders={"defense": "ask"})
    club.dice.load(1, 1, 1, 8, 8)
    group.director.play("start_fight", party=[lena.character], enemies=[rifleman])
    group.director.play("attack", actor=rifleman, target=lena.character)
    return group


def _orion(club):
    """A ship faces a pirate, and Ada has been asked for a roll."""
    crew = Crew(club)
    crew.meet_pirate()
    crew.director.play(
        "request_roll", subjects=[crew.ada.character], attribute="quick", difficulty=8
    )
    return crew.group


def saved(seat):
    return b"".join(campaign_file.save(seat.group.club.table, seat.account, seat.group.id))


def records_of(file):
    return [json.loads(line) for line in gzip.decompress(file).splitlines()]


def file_of(records):
    return gzip.compress("".join(f"{json.dumps(each)}\n" for each in records).encode(), 1)


def loaded(club, file, account=None):
    """The seat of whoever loaded it, in the campaign's first story scene."""
    account = account or club.account("new director")
    group = SimpleNamespace(club=club, id=campaign_file.load(club.table, account, BytesIO(file)))
    director = Seat(group, account)
    group.scene = next(each.id for each in director.reader().scenes.all if each.purpose == "story")
    return director


def claimed(director, name):
    """The seat that had this name, taken by a new account with its invitation."""
    group, reader = director.group, director.reader()
    member = next(each.id for each in reader.members.all if each.name == name)
    code = next(each.code for each in reader.members.invitations() if each.seat == member)
    seat = Seat(group, group.club.account(f"new {name}"))
    lobby.apply(group.club.table, seat.account, code, lobby.Application())
    seat.character = next(each.id for each in seat.reader().actors.cast if each.mine)
    return seat
