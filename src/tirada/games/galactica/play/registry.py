"""Every command and action of the game."""

from tirada.engine.actions.action import Action
from tirada.engine.actions.commands import Command
from tirada.games.galactica.advancement import chapters
from tirada.games.galactica.combat import attack_commands, cover, craft, initiative, movement
from tirada.games.galactica.combat.attacking import Attacking
from tirada.games.galactica.gear import commands as gear_commands
from tirada.games.galactica.health import commands as harm_commands
from tirada.games.galactica.health import dying, recovery
from tirada.games.galactica.play import (
    story,
    trait_commands,
)
from tirada.games.galactica.play.orders import GiveOrders
from tirada.games.galactica.rolls import checking, complex_actions, contests, requests
from tirada.games.galactica.rolls import commands as roll_commands

COMMANDS: tuple[type[Command], ...] = (
    roll_commands.RollCheck,
    roll_commands.UseSkill,
    roll_commands.RollOpposed,
    roll_commands.RequestRoll,
    attack_commands.Attack,
    cover.TakeCover,
    cover.SetCover,
    craft.SetPilot,
    craft.LeaveCraft,
    movement.Walk,
    initiative.RerollInitiative,
    complex_actions.StartComplexAction,
    complex_actions.ContinueComplexAction,
    complex_actions.DropComplexAction,
    trait_commands.AllowTrait,
    trait_commands.LendDie,
    trait_commands.PlanBadLuck,
    trait_commands.SenseDanger,
    trait_commands.KeepTemper,
    trait_commands.RegainControl,
    trait_commands.AskIntuition,
    story.AwardPoints,
    story.SpendPoints,
    story.RequestStoryEdit,
    harm_commands.DealDamage,
    harm_commands.RestoreLife,
    dying.FirstAid,
    dying.DecideDeath,
    recovery.AdvanceTime,
    gear_commands.GainItem,
    gear_commands.DropItem,
    gear_commands.EquipItem,
    gear_commands.GiveItem,
    gear_commands.Loot,
    chapters.CloseChapter,
    chapters.SpendExperience,
    GiveOrders,
)

ACTIONS: tuple[type[Action], ...] = (
    Attacking,
    movement.Reaching,
    checking.Checking,
    requests.Requesting,
    contests.Opposing,
    complex_actions.Working,
    initiative.OfferingRerolls,
    trait_commands.Intuiting,
    story.EditingStory,
    harm_commands.Hurting,
    dying.Stabilising,
    dying.HoldingOn,
    chapters.Consenting,
)
