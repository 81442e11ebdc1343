//! What the grammar makes of made-up cards.

use super::tokens::PREDEFINED;
use super::{compile, token};
use judgecall_model::{CardText, FaceText, Layout, Random};

const CREATURE: &str = "Legendary Creature — Elf";
const SORCERY: &str = "Sorcery";

/// A type line, a text, and pieces of its compiled form that carry the meaning.
const READINGS: &[(&str, &str, &[&str])] = &[
    (
        SORCERY,
        "Target player draws six cards and loses 7 life.",
        &["Draw(Actor,N(6))", "LoseLife(Actor,N(7))", "Each(Target(0)"],
    ),
    (SORCERY, "Exile the top seven Crab cards of your graveyard.", &["Related(Above", "N(7)"]),
    (
        CREATURE,
        "{7}: Return this card from your graveyard to your hand. Activate only if six or more Ox cards are above this card.",
        &["Related(Above", "zones:[Graveyard]"],
    ),
    (
        CREATURE,
        "When this creature enters, create a Map token.\nWhen this creature dies, tap all tokens created with it.",
        &["linked:true", "BroughtWith"],
    ),
    (
        SORCERY,
        "Target player looks at the top nine cards of your library and separates them into a face-down pile and a face-up pile. Put one pile into your graveyard and the other into your hand.",
        &["one_face_up:true", "chooser:You"],
    ),
    (
        SORCERY,
        "Separate all Ox cards in your graveyard into two piles. Exile the pile of an opponent's choice.",
        &["Piles(", "from:Opponent"],
    ),
    (
        SORCERY,
        "Each player chooses a number of Oxen they control equal to the number of Oxen controlled by the player who controls the fewest, then sacrifices the rest.",
        &["Most(", "Sacrifice("],
    ),
    (SORCERY, "Exchange your graveyard and hand.", &["Together("]),
    (
        SORCERY,
        "Put target Ox into its owner's library just beneath the top seven cards of that library.",
        &["beneath:Some(N(7))"],
    ),
    (SORCERY, "Exile all but the bottom card of your library.", &["N(-1)"]),
    (SORCERY, "Exile the bottom card of your library.", &["Bottom("]),
    (SORCERY, "An opponent chooses one —\n• Scry 7.\n• You gain 6 life.", &["by_opponent:true"]),
    (
        SORCERY,
        "Choose two. Each mode must target a different player.\n• Target player mills nine cards.\n• Target player gains 6 life.\n• Target player loses 7 life.",
        &["targets_differ:true"],
    ),
    (
        CREATURE,
        "Reveal the first card you draw each turn. Whenever you reveal a Crab card this way, scry 7.",
        &["at_once:true", "Reflexive("],
    ),
    (
        CREATURE,
        "Counters remain on this creature as it moves to any zone other than a player's hand or library.",
        &["KeepsCounters"],
    ),
    (CREATURE, "This creature has all triggered abilities of all Ox cards in exile.", &["GainAbilitiesOf(Triggered"]),
    (
        CREATURE,
        "This creature has all activated abilities of all Crabs. You may activate each of those abilities only once each turn.",
        &["GainAbilitiesOf(Activated", "Turn)"],
    ),
    (
        CREATURE,
        "As long as an Ox has haste, this creature has haste. The same is true for landwalk and protection.",
        &["GainVariantsOf(\"landwalk\"", "GainVariantsOf(\"protection\""],
    ),
    (SORCERY, "Tap two target Oxen that share a card type.", &["SharesCardType,Is(Target(0))"]),
    (SORCERY, "For each opponent, tap target Ox that player controls.", &["EveryPlayer"]),
    (
        SORCERY,
        "Starting with you, each player may put an Ox card from their graveyard onto the battlefield.",
        &["StartingWith(You)"],
    ),
    (
        CREATURE,
        "At the beginning of each end step, that player chooses target player who controls more Oxen than they do and is their opponent. The first player may scry 7.",
        &["by:Some(EventPlayer)", "OpponentOf"],
    ),
    (SORCERY, "Mill nine cards. If two Ox cards that share a color were milled this way, scry 7.", &["SharesColor"]),
    (
        SORCERY,
        "Mill nine cards. If fewer than six cards were milled this way, you gain life equal to the difference.",
        &["Less,N(6)"],
    ),
    (
        SORCERY,
        "Return all Oxen to their owners' hands. You gain 7 life for each card returned to your hand this way.",
        &["In(Hand),OwnedBy(You)"],
    ),
    (SORCERY, "Reveal cards from the top of your library until seven Ox cards are revealed.", &["TopUntil(", "N(7)"]),
    (SORCERY, "Search your library for an Ox card of each basic land type, exile them, then shuffle.", &["slots:"]),
    (SORCERY, "Exile an Ox you control or a card from your hand.", &["In(Battlefield)", "In(Hand)"]),
    (SORCERY, "Put an Ox card onto the battlefield from your graveyard.", &["In(Graveyard)"]),
    (
        SORCERY,
        "Exile the top card of your library face down. You may look at it for as long as it remains exiled.",
        &["Look("],
    ),
    (
        SORCERY,
        "Choose a nonartifact, nonland card name. Exile all cards with that name from your hand.",
        &["CardOfNeither("],
    ),
    (
        CREATURE,
        "When this creature enters, tap target Ox. Untap that Ox when this creature leaves the battlefield.",
        &["Delayed("],
    ),
    (
        CREATURE,
        "When this creature enters, exile an Ox card from your hand.\n{X}, {T}: Scry 7. X is the power of the exiled card.",
        &["DefinedX(Stat(Power,ExiledWith))"],
    ),
    (
        SORCERY,
        "Create a token that's a copy of target planeswalker, except its starting loyalty is 7.",
        &["StartingLoyalty(7)"],
    ),
    (SORCERY, "Oxen you control become copies of target Crab until end of turn.", &["Copy(Target(0)"]),
    (CREATURE, "You may look at an additional seven cards each time you surveil.", &["SurveilsMore(You,7)"]),
    (CREATURE, "You may look at face-down Oxen any time.", &["FaceDownSeen("]),
    (SORCERY, "You gain 7 life for each foretold card you own in exile.", &["Foretold"]),
    (SORCERY, "If any player pays {7}, scry 6.", &["Pay(All(Player)"]),
    (CREATURE, "Whenever you attack, if an Ox and a Crab attacked this combat, scry 7.", &["TimesSince("]),
    (SORCERY, "Remove up to seven counters from among Oxen.", &["RemoveCountersAmong(", "N(7)"]),
    (SORCERY, "Destroy target Wall. Its controller mills nine cards.", &["Mill(ControllerOf(Target(0)),N(9))"]),
    (
        CREATURE,
        "Activated abilities of Crabs you control cost {7} less to activate. This effect can't reduce the mana in that cost to less than six mana.",
        &["CostsLessDownTo(", "by:N(7),least:6"],
    ),
    (
        CREATURE,
        "Each spell that would cost less than nine mana to cast costs nine mana to cast.",
        &["CostsAtLeast(", ",9)"],
    ),
    (SORCERY, "Tap target Crab of an opponent's choice they control.", &["whose:Some(Chooser),by:Some(All(Opponent))"]),
    (CREATURE, "{7}: Reselect which player target Crab is attacking.", &["Reselect(Target(0),Player)"]),
    (SORCERY, "Target attacking Crab becomes blocked.", &["BecomeBlocked(Target(0))"]),
    (SORCERY, "Prevent the next 7 damage that would be dealt to each Crab this turn.", &["ForEach(", "Shield(N(7))"]),
    (
        SORCERY,
        "Prevent the next 7 damage that would be dealt this turn to one or two targets, divided as you choose.",
        &["Divided(0,", "Shield(EventAmount)"],
    ),
    (
        SORCERY,
        "The next time damage would be dealt to target Crab this turn, draw seven cards instead.",
        &["once:true", "for_all_sources:true"],
    ),
    (SORCERY, "Orla, Fen Warden deals 7 damage divided evenly, rounded down, among all Crabs.", &["Share(N(7),"]),
    (
        SORCERY,
        "Orla, Fen Warden deals 7 damage to target Crab. Excess damage is dealt to that creature's controller instead.",
        &["to:ControllerOf(Target(0))"],
    ),
    (SORCERY, "Target Crab gains flying until your next upkeep.", &["NextUpkeep"]),
    (
        SORCERY,
        "At this turn's next end of combat, tap each Crab that was blocked this combat.",
        &["OnceWithin(EndOfTurn)", "TimesSince(BeginCombat"],
    ),
    (CREATURE, "Whenever a Crab is dealt excess combat damage, scry 7.", &["ExcessDamage(combat:Some(true))"]),
    (
        CREATURE,
        "Whenever damage that would be dealt to a Crab is prevented, draw that many cards.",
        &["Prevented(combat:None)", "Draw(You,EventAmount)"],
    ),
    (CREATURE, "Whenever noncombat damage is dealt to a Crab, scry 7.", &["PerSubject"]),
    (
        CREATURE,
        "Whenever a Crab is dealt 7 or more damage by a single source, scry 7.",
        &["Compare(EventAmount,AtLeast,N(7))"],
    ),
    (
        CREATURE,
        "At the beginning of your end step, if seven or more Crabs you controlled dealt damage this turn, scry 7.",
        &["Count(EarlierOthers("],
    ),
    (
        CREATURE,
        "If you would draw two or more cards, you gain that much life instead.",
        &["DrawsSeveral", "GainLife(You,EventAmount)"],
    ),
    (CREATURE, "If a Crab would be destroyed, regenerate it.", &["with:Regenerate"]),
    (CREATURE, "If a Crab would die, exile it instead. When you do, scry 7.", &["then:Reflexive("]),
    (CREATURE, "If an opponent would flip a coin, instead flip two coins and ignore one.", &["ExtraCoin(Opponent)"]),
    (CREATURE, "This creature can block Oxen as though it had reach.", &["BlockerHas(\"reach\")"]),
    (CREATURE, "All combat damage is dealt to Crabs as though its source had infect.", &["AsWith(\"infect\")"]),
    (CREATURE, "Trample over planeswalkers", &["TramplesOverPlaneswalkers(Is(This))"]),
    (
        CREATURE,
        "Lethal damage dealt to Crabs is determined by their power rather than their toughness.",
        &["LethalByPower("],
    ),
    (
        SORCERY,
        "Damage that would be dealt to target Crab this turn can't be prevented or dealt instead to another permanent or player.",
        &["on:Redirected", "on:Prevented("],
    ),
    (
        CREATURE,
        "Whenever a Crab becomes blocked by seven or more creatures, scry 7.",
        &["on:BecomesBlocked", "AtLeast,N(7)"],
    ),
    (
        CREATURE,
        "Whenever an opponent puts a Crab onto the battlefield, that player mills seven cards.",
        &["player:Opponent", "Mill(EventPlayer"],
    ),
    (CREATURE, "Whenever a Crab is sacrificed or destroyed, scry 7.", &["on:Sacrifices", "on:Destroyed"]),
    (
        SORCERY,
        "Tap up to seven target Crabs. Destroy each of those creatures with reach.",
        &["Destroy(All(And([Is(Target(0)),Keyword(\"reach\")]))"],
    ),
    (
        SORCERY,
        "Target Crab gets +7/+7 and gains your choice of reach or haste until end of turn.",
        &["OneOf(", "[Pump(N(7),N(7)),Grant((keyword:Some(\"haste\")"],
    ),
    (SORCERY, "Target Crab can't attack during its controller's next turn.", &["Each(ControllerOf(", "DuringNextTurn"]),
    (CREATURE, "{7}: Target Crab gains reach until this creature leaves the battlefield.", &["While(Not("]),
    (SORCERY, "Scry X, where X is the number of different color pairs among Crabs.", &["Distinct(ColorPairs"]),
    (
        CREATURE,
        "Tap any number of untapped Crabs you control with total toughness 7 or greater: Scry 7.",
        &["total:Some((Toughness,AtLeast,N(7)))"],
    ),
    (SORCERY, "Tap target Crab chosen at random.", &["random:true"]),
    (SORCERY, "Destroy all red Crabs or all blue Crabs.", &["OneOf(You,[Destroy("]),
    (SORCERY, "For each Crab, flip a coin. If you win the flip, tap that creature.", &["ForEach(", "Tap(Var("]),
    (
        CREATURE,
        "If a Crab would untap during its controller's untap step, scry 7 instead.",
        &["on:Untaps", "During(Untap,Untap)"],
    ),
    (CREATURE, "Crabs can't phase out or be turned face up.", &["on:PhasesOut", "on:TurnedFaceUp"]),
    (CREATURE, "Crabs can't be equipped.", &["on:Attached,subject:Subtype(\"Equipment\")"]),
    (CREATURE, "This creature can't block Crabs unless you pay {7}.", &["Tax((on:Blocks"]),
    (
        CREATURE,
        "Whenever you cast a spell that targets only this creature, copy that spell for each other Crab that the spell could target. Each copy targets a different one of those Crabs.",
        &["CopyFor(Subject,", "Not(Is(This))"],
    ),
    (
        SORCERY,
        "Change the target of target spell that targets only a single Ox. The new target must be a Crab.",
        &["Count(TargetsOf(Candidate))", "AimAt(Target(0)", "Crab"],
    ),
    (
        SORCERY,
        "Copy the next Crab spell you cast this turn when you cast it. You may choose new targets for the copy.",
        &["OnceWithin(EndOfTurn)", "CopySpell(Subject"],
    ),
    (SORCERY, "Exile target Crab. It becomes plotted.", &["SetAside(", "Plot"]),
    (
        CREATURE,
        "Whenever you cast a red spell, exile it instead of putting it into a graveyard as it resolves.",
        &["Status(Resolved)"],
    ),
    (
        CREATURE,
        "You may cast Crab spells from your graveyard. If you cast a spell this way, it enters tapped.",
        &["rider:", "tapped:true"],
    ),
    (
        SORCERY,
        "Exile the top nine cards of your library. You may play up to six of those cards until your next turn.",
        &["most:"],
    ),
    (
        SORCERY,
        "Exile the top card of your library. During any turn you attacked with a Crab, you may play that card.",
        &["Earlier(", "MayPlay("],
    ),
    (
        SORCERY,
        "Exile the top card of your library. You may cast it without paying its mana cost if its mana value is 7 or less.",
        &["filter:Where(", "N(7)"],
    ),
    (
        SORCERY,
        "Exile the top nine cards of your library. You may cast any number of spells with total mana value 7 or less from among them without paying their mana costs.",
        &["Compute(N(7))", "RepeatWhile("],
    ),
    (
        SORCERY,
        "Exile target card from a graveyard. Copy that card six times. Cast the copies if able without paying their mana costs.",
        &["Repeat(N(6),CopyCard(", "required:true"],
    ),
    (CREATURE, "Each Crab spell you cast has casualty 7.", &["SpellsOffer(", "N(7)"]),
    (
        CREATURE,
        "Crab spells you cast cost {G}{U} less to cast. This effect reduces only the amount of colored mana you pay.",
        &["CostsLessColored("],
    ),
    (CREATURE, "Plotting cards from your hand costs {7} less.", &["SpecialCostsLess(You,", ",7)"]),
    (CREATURE, "You may pay {0} rather than pay equip costs.", &["MayPayNothing("]),
    (CREATURE, "You can spend mana of any type to cast Crab spells.", &["SpendsAnyType("]),
    (
        SORCERY,
        "Destroy target Crab unless you pay its mana cost reduced by {7}.",
        &["ManaCostOf(Target(0))", "Less(\"{7}\")"],
    ),
    (CREATURE, "Suspend X—{X}{7}. X can't be 0.", &["SuspendX"]),
    (SORCERY, "Draw a card for each {S} spent to cast this spell.", &["ManaFrom(Type(\"Snow\"),This)"]),
    (CREATURE, "Each opponent plays with their hand revealed.", &["HandSeen(Opponent)"]),
    (
        CREATURE,
        "Spells and abilities your opponents control can't cause you to discard cards.",
        &["Discards", "other:Opponent"],
    ),
    (
        CREATURE,
        "When this creature enters, you may pay {7} any number of times. When you pay this cost one or more times, draw that many cards.",
        &["ManaTimes(\"{7}\",X)", "Reflexive("],
    ),
    (CREATURE, "For each {G} in a cost, you may pay 2 life rather than pay that mana.", &["PaysLifeFor(You,\"G\")"]),
    (
        CREATURE,
        "You may pay {7} rather than pay the mana cost for Crab spells you cast.",
        &["Alternative(", "Mana(\"{7}\")"],
    ),
    (
        CREATURE,
        "Crab cards in graveyards can't enter the battlefield.",
        &["Forbid(", "from:[Graveyard],to:[Battlefield]"],
    ),
    (
        CREATURE,
        "If this creature would enter, sacrifice seven Crabs instead. If you do, put this creature onto the battlefield. If you don't, put it into its owner's graveyard.",
        &["Entering(", "GoInstead("],
    ),
    (
        CREATURE,
        "If you would create one or more Clue tokens, instead create those tokens plus an additional Map token.",
        &["AlsoCreates("],
    ),
    (
        CREATURE,
        "If you would create a Crab token, create a 7/7 blue Ox creature token instead.",
        &["CreatesInstead(Create(EventAmount"],
    ),
    (
        SORCERY,
        "Each player sacrifices an Ox of their choice. Each player who can't mills nine cards.",
        &["Sacrifice(", "Mill("],
    ),
    (SORCERY, "Each opponent may discard a card. Each opponent who doesn't loses 7 life.", &["Doers("]),
    (
        SORCERY,
        "Each opponent chooses ebb, flow, or calm. For each player who chose ebb, scry 7. For each player who chose flow, scry 6. For each player who chose calm, scry 9.",
        &["PickWords("],
    ),
    (
        SORCERY,
        "Each player discards their hand, then mills cards equal to the greatest number of cards a player discarded this way.",
        &["Most("],
    ),
    (
        SORCERY,
        "Reveal the top card of your library. If it's an Ox card, put it into your graveyard and repeat this process.",
        &["RepeatWhile("],
    ),
    (
        SORCERY,
        "Each player loses half their life, then mills half their library. Round up each time.",
        &["Quotient(Sum("],
    ),
    (SORCERY, "Double the number of each kind of counter on target Ox.", &["CopyCounters("]),
    (
        SORCERY,
        "Prevent all damage that would be dealt to you this turn. You gain life equal to the damage prevented this way.",
        &["PreventAll", "GainLife("],
    ),
    (SORCERY, "Exile target Ox until an opponent becomes the monarch.", &["Becomes(Monarch)"]),
    (
        CREATURE,
        "You may have this creature enter as a copy of any Ox on the battlefield, except it doesn't copy that creature's color.",
        &["KeepOwnColors"],
    ),
    (
        CREATURE,
        "You may have this creature enter as a copy of any Ox on the battlefield, except it enters with six additional +1/+1 counters on it.",
        &["EnterAsCopy(", "N(6)"],
    ),
    (CREATURE, "Crabs you control enter as a copy of this creature.", &["EnterAsCopy(This"]),
    (CREATURE, "This creature enters under the control of an opponent of your choice.", &["Controller(Chosen("]),
    (
        CREATURE,
        "As this creature enters, it becomes your choice of a 7/6 creature or a 6/7 creature with reach.",
        &["EnterAs([SetPower(N(7))"],
    ),
    (CREATURE, "As this creature enters, pay any amount of life.", &["Life(X)", "Remember(X)"]),
    (
        CREATURE,
        "As this creature enters, choose an Ox.\nThe chosen creature gets +7/+7.",
        &["RememberThings(", "Modify(Remembered"],
    ),
    (
        CREATURE,
        "{7}: This creature loses this ability and becomes an Aura enchantment with enchant Ox. Attach it to target Ox. You may pay {6} to end this effect.",
        &["LoseThisAbility", "UntilPaid([Mana(\"{6}\")"],
    ),
    (
        CREATURE,
        "{7}: Scry 6. If this ability has been activated nine or more times this turn, sacrifice this creature.",
        &["TimesActivated"],
    ),
    (CREATURE, "{7}: Choose one. Activate only once each turn.\n• Scry 6.\n• Mill nine cards.", &["(1,Turn)"]),
    (CREATURE, "{7}: Regenerate this creature. When it regenerates this way, scry 6.", &["Regenerates", "EventAmount"]),
    (
        CREATURE,
        "Whenever a Crab entering causes a triggered ability to trigger, counter that ability.",
        &["CausedBy(", "Counter(Subject"],
    ),
    (CREATURE, "Crabs entering or dying don't cause abilities to trigger.", &["TriggersNothing(", "to:[Graveyard]"]),
    (CREATURE, "Whenever an opponent gains control of an Ox from you, scry 7.", &["ControlChanges"]),
    (CREATURE, "Whenever an Ox phases in or fights, scry 7.", &["PhasesIn", "Fight"]),
    (CREATURE, "Whenever you roll a 7 or higher, scry 6.", &["Rolls", "AtLeast,N(7)"]),
    (CREATURE, "Whenever you attack with exactly seven creatures, scry 6.", &["Equal,N(7)"]),
    (
        CREATURE,
        "When this creature enters, target Ox phases out until this creature leaves the battlefield.",
        &["PhaseOutUntilThisLeaves("],
    ),
    (CREATURE, "This creature gets +7/+7 for each unspent red mana you have.", &["Unspent("]),
    (CREATURE, "If you would lose unspent mana, that mana becomes blue instead.", &["KeepManaAs("]),
    (CREATURE, "This creature can't have more than nine time counters on it.", &["MostCounters("]),
    (CREATURE, "Oxen with no abilities get +7/+7.", &["Not(HasAbilities)"]),
    (CREATURE, "Each Ox with the least toughness has reach.", &["Least(Toughness"]),
    (
        CREATURE,
        "This creature has reach as long as red is the most common color among Oxen or is tied for most common.",
        &["Commonest(Colors"],
    ),
    (
        CREATURE,
        "This creature has reach as long as you control an Ox, haste as long as you control a Crab, and menace as long as you control a Wall.",
        &["menace"],
    ),
    (
        CREATURE,
        "If tapped for mana, Deserts produce {R} and Gates produce {G} instead of any other type.",
        &["ProducesType("],
    ),
    (
        CREATURE,
        "When this creature enters, move any number of time counters from among Oxen you control onto this creature.",
        &["Number(", "MoveCounters(All("],
    ),
    (SORCERY, "Distribute seven +1/+1 counters among any number of Oxen you control.", &["PutCountersAmong("]),
    (
        SORCERY,
        "For each kind of counter on target Ox, put another counter of that kind on it or remove one from it.",
        &["ForEachKind(", "RemoveNamedCounter("],
    ),
    (SORCERY, "Target Ox becomes the color or colors of your choice until end of turn.", &["NameColors"]),
    (
        SORCERY,
        "Choose reach or menace. Oxen gain that ability until end of turn.",
        &["NameOneOf(", "Named(\"menace\")"],
    ),
    (
        SORCERY,
        "Choose a creature type other than Ox. Each Crab becomes that type until end of turn.",
        &["CreatureTypeBut("],
    ),
    (SORCERY, "Target Ox becomes a legendary Crab named Old Pincher.", &["Name(\"Old Pincher\")"]),
    (
        SORCERY,
        "Each player chooses a land and a battle from among the permanents they control, then sacrifices the rest.",
        &["Pick(Union("],
    ),
    (SORCERY, "Each player loses a fifth of their life, rounded up.", &["Quotient(", "N(4)"]),
    (SORCERY, "Each player sacrifices all but seven Oxen.", &["Sacrifice(Chosen("]),
    (SORCERY, "Two target players exchange life totals.", &["SetLife("]),
    (
        SORCERY,
        "Gain control of target Ox until end of turn. When you lose control of that Ox, tap it.",
        &["ControlChanges"],
    ),
    (SORCERY, "Flip seven coins. You gain 6 life for each coin that comes up heads.", &["Toss"]),
    (SORCERY, "Target player loses all unspent mana.", &["LoseMana("]),
    (SORCERY, "If you control a prime number of Oxen, scry 7.", &["Prime("]),
    (SORCERY, "Change the base power and toughness of each Ox to 7/6 until end of turn.", &["SetToughness(N(6))"]),
    (
        CREATURE,
        "This creature crews Vehicles using its toughness rather than its power.",
        &["CrewsByToughness(", "saddles:false"],
    ),
    (CREATURE, "Whenever you tap an untapped creature an opponent controls, draw a card.", &["on:Taps", "other:You"]),
    (SORCERY, "Destroy each Ox with an odd mana value.", &["Quotient("]),
    (SORCERY, "Destroy target Ox and all other Oxen with the same name as that Ox.", &["SharesName"]),
    (SORCERY, "Destroy target Ox with a mana ability.", &["Has(Mana)"]),
    (
        SORCERY,
        "Orla, Fen Warden deals 7 damage to target Ox. You gain life equal to the excess damage dealt this way.",
        &["LethalDamage"],
    ),
    (SORCERY, "Change a target of target spell or ability to Orla, Fen Warden.", &["ChangeTargetTo("]),
    (
        SORCERY,
        "Exile target Ox and put seven time counters on it. If it doesn't have suspend, it gains suspend.",
        &["zones:[Exile]"],
    ),
    (
        SORCERY,
        "Counter target spell. If the spell is countered this way, exile it with seven time counters on it instead of putting it into its owner's graveyard.",
        &["(\"time\",N(7))"],
    ),
    (SORCERY, "You may cast an Ox spell from your graveyard this turn.", &["once_each_turn:true"]),
    (SORCERY, "Each opponent can't block with more than six creatures this turn.", &["MostBlockersOf(Opponent,6)"]),
    (
        SORCERY,
        "Choose up to nine {P} worth of modes. You may choose the same mode more than once.\n{P} — Scry 7.\n{P}{P} — Scry 6.",
        &["worth:2", "most_worth"],
    ),
    (
        SORCERY,
        "As an additional cost to cast this spell, you may exile any number of Ox cards from your hand. This spell costs {7} less to cast for each card exiled this way.\nScry 6.",
        &["Rebate(ForEach(7))"],
    ),
    (
        SORCERY,
        "You may pay {7} rather than pay this spell's mana cost.\nIf the {7} cost was paid, scry 6.",
        &["PaidOwnAlternative"],
    ),
    (
        CREATURE,
        "Whenever this creature attacks, it gains flying until end of turn if you control an Ox with flying. The same is true for reach and menace.",
        &["\"reach\"", "\"menace\""],
    ),
    (CREATURE, "Oxen your opponents control lose reach and can't have or gain reach.", &["Bar(\"reach\")"]),
    (CREATURE, "No more than six creatures can attack you each combat.", &["MostAttackers(You,6)"]),
    (CREATURE, "Oxen you control can attack as though they had haste.", &["AttacksAsThoughHaste("]),
    (
        CREATURE,
        "Oxen you control can boast twice during each of your turns rather than once.",
        &["ActivationsEachTurn("],
    ),
    (CREATURE, "Oxen your opponents control are goaded.", &["Marks(", "Goaded"]),
    (
        CREATURE,
        "If a player would search a library, that player searches the top nine cards of that library instead.",
        &["SearchesTop(Player,9)"],
    ),
    (
        CREATURE,
        "If you would mill one or more cards, you mill twice that many cards instead.",
        &["MillsMultiple(You,2)"],
    ),
    (CREATURE, "If you would proliferate, proliferate twice instead.", &["ProliferatesMultiple(You,2)"]),
    (
        CREATURE,
        "Spells your opponents cast that target an Ox you control cost an additional 7 life to cast.",
        &["Tax(", "Life(N(7))"],
    ),
    (CREATURE, "You can't spend mana to cast this spell.", &["SpendsNoMana("]),
    (
        CREATURE,
        "You may spend mana as though it were mana of any color to activate abilities of Oxen you control.",
        &["Activate("],
    ),
    (CREATURE, "The first Ox spell you cast each turn has convoke.", &["\"convoke\"", "Times("]),
    (CREATURE, "Whenever a +1/+1 counter is put on this creature, scry 7.", &["PerUnit"]),
    (CREATURE, "When this creature enters, if mana from a Cave was spent to cast it, scry 7.", &["ManaFrom("]),
    (
        CREATURE,
        "When this creature enters, each creature that convoked it gets +7/+7 until end of turn.",
        &["Convokers"],
    ),
    (CREATURE, "{T}: For each color among Oxen you control, add one mana of that color.", &["EachColorOf("]),
    (CREATURE, "{T}: Choose a color. You gain life equal to your devotion to that color.", &["NamedSymbols"]),
    (CREATURE, "{7}, Remove six counters from among Oxen you control: Scry 9.", &["RemoveCountersAmong("]),
    (
        CREATURE,
        "Any time you could mulligan and this card is in your hand, you may mill nine cards.",
        &["BeforeMulligan("],
    ),
    (
        CREATURE,
        "During each of your turns, you may cast a permanent spell of each permanent type from your hand.",
        &["Type(\"Artifact\")", "once_each_turn:true"],
    ),
    (
        CREATURE,
        "As long as Orla isn't on the battlefield, it's a 7/7 Ox creature in addition to its other types.",
        &["zones:[", "Library"],
    ),
    (CREATURE, "Players skip their draw steps.", &["Replace(", "Begins(Draw)"]),
    (CREATURE, "If an opponent would begin an extra turn, that player skips that turn instead.", &["BeginsExtraTurn"]),
    (
        SORCERY,
        "Take an extra turn after this one. At the beginning of that turn's end step, scry 7.",
        &["ExtraTurn(You)", "Within("],
    ),
    (SORCERY, "Scry 7. End the combat phase.", &["EndTheCombatPhase"]),
    (CREATURE, "Crabs your team controls get +7/+0.", &["ControlledBy(", "Not(Opponent)"]),
    (SORCERY, "Scry 7, and until your next turn, Crabs you control get +8/+0.", &["Scry(", "NextTurn"]),
    (CREATURE, "Protection from spells that are one or more colors", &["Protection(And([In(Stack)"]),
    (SORCERY, "You control target opponent during that player's next turn.", &["ControlsPlayers(", "DuringNextTurn"]),
    (SORCERY, "You may reveal a Crab card you own from outside the game and put it into your hand.", &["In(Outside)"]),
    (SORCERY, "Destroy target Ox with an odd mana value.", &["Greater,Product([N(2),Quotient("]),
    (
        CREATURE,
        "Companion — Each Crab card in your starting deck has mana value 7 or less.",
        &["Companion(Not(Exists(", "N(7)"],
    ),
    (
        CREATURE,
        "Companion — Your starting deck contains only Ox cards and land cards.",
        &["Companion(", "Subtype(\"Ox\")"],
    ),
    (
        CREATURE,
        "Companion — Your starting deck contains at least nine cards more than the minimum deck size.",
        &["N(69)"],
    ),
    (
        SORCERY,
        "Counter target Elf spell unless its controller pays 8 life.",
        &["Pay(ControllerOf(Target(0)),[Life(N(8))])", "If(Not(Did("],
    ),
    (SORCERY, "Tap all Goblins. They get -7/-0 until end of turn.", &["Pick(All(", "Modify(Var(", "Pump(N(-7),N(0))"]),
    (
        SORCERY,
        "Orla, Fen Warden deals 6 damage to target Ox. If you control a Gate, it deals 9 damage instead.",
        &["Damage(source:This,to:Target(0),amount:N(9)),Damage(source:This,to:Target(0),amount:N(6))"],
    ),
    (
        SORCERY,
        "Each Crab deals damage to itself equal to its toughness.",
        &["ForEach(0,", "source:Var(0),to:Var(0),amount:Stat(Toughness,Var(0))"],
    ),
    (
        SORCERY,
        "Look at the top nine cards of your library. Put six of them into your graveyard and the rest into your hand.",
        &["Exactly(N(6))", "Not(Is(Var("],
    ),
    (
        CREATURE,
        "Whenever another Crab dies, you gain life equal to its power.",
        &["Not(Is(This))", "GainLife(You,Stat(Power,Subject))"],
    ),
    (
        CREATURE,
        "Whenever Orla blocks an Ox, exile that creature at end of combat.",
        &["Pick(Other)", "Delayed(", "Move(Var("],
    ),
    (
        CREATURE,
        "Whenever Orla is dealt damage, you may mill that many cards.",
        &["Mill(You,EventAmount)", "PerSubject"],
    ),
    (
        CREATURE,
        "{7}, Sacrifice a Crab: Scry X, where X is the sacrificed creature's power.",
        &["Scry(You,Stat(Power,Paid))"],
    ),
    (
        CREATURE,
        "{9}: Return this card from your graveyard to the battlefield tapped.",
        &["zones:[Graveyard]", "tapped:true"],
    ),
    (
        CREATURE,
        "Other Crabs you control get +7/+0 as long as you have 30 or more life.",
        &["Not(Is(This))", "Compare(Stat(Life,You),AtLeast,N(30))"],
    ),
    (SORCERY, "Choose an Ox, then choose a Crab. Tap the chosen creatures.", &["Tap(Union([Var("]),
    (
        SORCERY,
        "Reveal the top card of your library. If it's a Crab card, put it onto the battlefield. Tap that creature.",
        &["Tap(Var(0))]),Nothing)"],
    ),
    (
        SORCERY,
        "Each opponent mills X cards and you scry X, where X is your life total.",
        &["Sequence([Let(0,Compute(Stat(Life,You))),Each("],
    ),
    (SORCERY, "Tap target Ox. If you control a Gate, you may exile it instead.", &["If(Not(Did("]),
    (CREATURE, "{7}: Exile target Ox. Then if there are six or more cards exiled with Orla, tap it.", &["Tap(This)"]),
    (
        CREATURE,
        "Whenever Orla attacks, you may have target Ox block it this turn if able.",
        &["subject:Is(Target(0)),other:Is(This)"],
    ),
    (SORCERY, "Choose an Ox. Target Crab becomes a copy of that creature.", &["Modify(Target(0),[Copy(Var("]),
    (SORCERY, "Each other Ox becomes a copy of target Ox.", &["Not(Is(Target(0)))"]),
    (CREATURE, "Whenever you cast a spell that targets Orla, put six +1/+1 counters on it.", &["PutCounters(This"]),
    (CREATURE, "Crabs get +7/+0 for each other Crab.", &["Not(Is(Candidate))"]),
    (SORCERY, "Scry 7. If this spell was kicked, tap target Ox.", &["count:Exactly(If("]),
    (SORCERY, "Exile an Ox card from your hand or graveyard.", &["And([In(Graveyard),OwnedBy(You)])"]),
    (CREATURE, "Sacrifice an Ox with power X: Scry X.", &["Stat(Power,Candidate),Equal,X", "Scry(You,X)"]),
    (SORCERY, "Exile up to six target cards from an opponent's graveyard.", &["whose:Some(OnePlayer)"]),
    (
        SORCERY,
        "Reveal the top card of your library. If it's an Ox card, you may exile it. Otherwise, put it into your hand.",
        &["If(Not(Did("],
    ),
    (
        CREATURE,
        "{7}, Exile six cards from your graveyard: Return this card from your graveyard to your hand.",
        &["Move(All(And([Is(This),In(Graveyard)]))"],
    ),
    (
        CREATURE,
        "Whenever an Ox an opponent controls is put into a graveyard, that player mills six cards.",
        &["Mill(ControllerOf(Subject)"],
    ),
    (CREATURE, "Whenever one or more Crabs attack a player, scry 7.", &["PerOther"]),
    (
        CREATURE,
        "Whenever Orla is dealt damage, mill that many cards. You gain that much life.",
        &["GainLife(You,EventAmount)"],
    ),
    (
        SORCERY,
        "Search your library and/or graveyard for an Ox card and exile it. If you search your library this way, shuffle.",
        &["If(Not(Did(", "from:And([Or([In(Graveyard)])"],
    ),
    (
        SORCERY,
        "Return target Ox card from your graveyard to the battlefield. That creature is red.",
        &["changes:[SetColors("],
    ),
    (SORCERY, "Tap any number of target Oxen with total power 9 or less.", &["most_in_all:Some((Power,N(9)))"]),
    (
        SORCERY,
        "Mill nine cards. You may put an Ox card and/or a Crab card from among them into your hand.",
        &["slots:["],
    ),
    (CREATURE, "{9}: Scry 7. This ability costs {6} less to activate for each Ox you control.", &["discount:Some("]),
    (CREATURE, "This spell has flash as long as you control a Gate.", &["AsThoughFlash("]),
    (CREATURE, "{X}: Tap target Ox unless its controller pays {X}.", &["Pay(ControllerOf(Target(0)),[DefinedX("]),
    (SORCERY, "Create a 7/7 red Ox creature token that's blocking target Crab.", &["blocking:Some(Target(0))"]),
    (
        SORCERY,
        "Search your library for an Ox card and a Crab card, exile them, then shuffle.",
        &["count:UpTo(N(2))", "slots:["],
    ),
    (SORCERY, "Overload {7}\nTap target Ox.", &["kind:Alternative", "count:Exactly(If(", "Pick(Union([Target(0),All("]),
    (CREATURE, "Whenever you put one or more +1/+1 counters on Orla, scry 7.", &["CountersPut(", "player:You"]),
    (CREATURE, "As long as you control a Gate, Orla isn't a creature.", &["RemoveTypes("]),
    (
        SORCERY,
        "Change the text of target Ox by replacing all instances of one color word with another until end of turn.",
        &["Reword(Target(0),", "EndOfTurn"],
    ),
    (CREATURE, "Whenever you play another land, scry 7.", &["on:PlaysLand,subject:And([In(Battlefield)"]),
    (CREATURE, "If an Ox would die, exile it instead.", &["GoesTo((zone:Exile))"]),
    (
        CREATURE,
        "Kicker {7} and/or {8}\nWhen Orla enters, if it was kicked with its {8} kicker, scry 7.",
        &["TimesPaid(\"second kicker\")"],
    ),
    (CREATURE, "Firebending X, where X is the number of Crabs you control.", &["amount:Count("]),
    (CREATURE, "Devour Crab 7, protection from tapped Oxen", &["Subtype(\"Crab\")", "Status(Tapped)"]),
    (
        CREATURE,
        "Whenever Orla crews a Vehicle, scry 7.\nWhenever Orla attacks, tap each Crab that saddled it this turn.",
        &["TapsFor(\"crew\")", "TapsFor(\"saddle\")"],
    ),
    (
        CREATURE,
        "Whenever you clash and win, exile target suspended card.",
        &["Performs(Clash)", "Keyword(\"suspend\")"],
    ),
    (
        CREATURE,
        "Whenever you activate a boast ability, each Crab connives.",
        &["Ability(Keyword(\"boast\"))", "ForEach("],
    ),
    (
        CREATURE,
        "Blitz {7}\nYou may cast this card from your graveyard using its blitz ability.",
        &["From(Graveyard),cost:[Mana(\"{7}\")]"],
    ),
    (CREATURE, "{T}: Add {G}. Spend this mana only to unlock doors.", &["Special("]),
    ("Enchantment — Quibble", "Quibbles you control have shroud.", &["subtypes:[\"Quibble\"]", "Subtype(\"Quibble\")"]),
    (SORCERY, "Scry 7.\nEpic", &["Forbid(", "Lose(\"epic\")"]),
    (SORCERY, "Scry 7.\nParadigm", &["EachTimeUnlessWaiting"]),
    (
        SORCERY,
        "Starting with you, each player votes for an Ox. Tap each Ox with the most votes or tied for most votes.",
        &["VoteAmong(", "Is(Var(0))"],
    ),
    (SORCERY, "Destroy target battle an opponent protects.", &["Related(ProtectedBy,Opponent)"]),
    (CREATURE, "Orla can't block or be blocked by Crabs.", &["subject:Is(This),other:And(", "other:Is(This)"]),
    (
        CREATURE,
        "Mutate {7}\nWhenever Orla mutates, scry X, where X is the number of times Orla has mutated.",
        &["Performs(Mutate)", "Stat(Mutations,This)"],
    ),
    (CREATURE, "Waterbend {7}: Suspect target Ox.", &["Waterbend(", "Designate(Target(0),Suspected)"]),
    (CREATURE, "Haunt\nWhen Orla enters or the creature it haunts dies, scry 7.", &["Marks(", "Marked(Haunted)"]),
    (CREATURE, "Crabs you control have \"bands with other Crabs.\"", &["BandsWithOther("]),
    (SORCERY, "Cleave {7}\nTap target [blue] Ox.", &["Color(\"blue\")", "Cleaved("]),
    (SORCERY, "Scry 7.\nSplice onto Lesson {7}", &["kind:Splice", "Lesson"]),
    (SORCERY, "Scry 7.\nCipher", &["Marked(Encoded)", "CopyCard(Granter)"]),
    (SORCERY, "Cloak the top seven cards of your library.", &["ForEach(", "manifested:true", "listed:"]),
    (SORCERY, "Each opponent gets seven rad counters. Time travel.", &["\"rad\",N(7)", "RemoveCounters("]),
    (
        SORCERY,
        "Target opponent faces a villainous choice — They lose 7 life, or you scry 8.",
        &["OneOf(", "Scry(You,N(8))"],
    ),
    (SORCERY, "Unlock a locked door of target Room.", &["Unlocked(Left)", "Unlocked(Right)"]),
];

fn card(type_line: &str, text: &str) -> CardText {
    let size = if type_line == CREATURE { "2" } else { "" };
    let mut face = FaceText::default();
    face.name = "Orla, Fen Warden".into();
    face.mana_cost = "{1}{G}".into();
    face.type_line = type_line.into();
    face.text = text.into();
    face.power = size.into();
    face.toughness = size.into();
    CardText::new(Layout::Normal, vec![face])
}

fn reading(type_line: &str, text: &str) -> Option<String> {
    compile(&card(type_line, text)).ok().map(|definition| ron::to_string(&definition.faces).unwrap())
}

#[test]
fn texts_mean_what_they_say() {
    for (type_line, text, pieces) in READINGS {
        let compiled = reading(type_line, text).unwrap_or_else(|| panic!("refused: {text}"));
        for piece in *pieces {
            assert!(compiled.contains(piece), "{text}\nlacks {piece}\nin {compiled}");
        }
    }
}

#[test]
fn unclear_texts_are_refused() {
    for text in [
        "Destroy it.",
        "Tap up to seven target Crabs and target Ox of an opponent's choice.",
        "Replicate {7}\nReplicate {7}\nScry 7.",
        "Casualty 7\nCasualty 7\nScry 7.",
        "Scry 7.\nConspire\nConspire",
        "An opponent chooses target creature. Destroy it.",
        "Trample\nThis spell deals 7 damage to target creature.",
        "If this creature would be destroyed, regenerate it instead.",
        "Choose a color. Create a 7/7 blue Crab creature token with \"This token has protection from the chosen color.\"",
        "Destroy target creature with power less than the sacrificed creature's power.",
        "Counter target spell that targets two or more creatures.",
        "Draw X cards.",
        "Target creature gets +7/+7.",
        "Tap target Ox and target Crab. Destroy it.",
        "Draw six cards and gain 7 life. If you control a Gate, draw nine cards instead.",
        "Exile target card.",
        "You may pay {X}. If you do, tap X target Oxen.",
        "Target Ox fights it.",
        "Tap each other Ox.",
        "Each player discards six cards. Each player gains 7 life for each card they discarded this way.",
        "Look at the top nine cards of your library, exile one of them, then shuffle. Put the rest into your hand.",
        "If you control a Gate, you gain 7 life. Otherwise, you lose that much life.",
        "Draw six cards (unless",
        "You may cast this spell as though it had flash if it targets an Ox.\nTap target creature.",
        "Reveal target face-down permanent. If it's an Ox card, scry 7.",
        "Reveal the top card of your library. If it's an Ox card, you may scry 7. If it's a land card, scry 6. Otherwise, scry 9.",
    ] {
        assert_eq!(reading(SORCERY, text), None, "{text}");
    }
    for text in [
        "Whenever an Ox dies, put a +1/+1 counter on that creature.",
        "Space sculptor",
        "Disturb {7}",
        "Whenever you play a land or cast a spell from exile, scry 7.",
        "Whenever a face-down Ox dies, exile it if it's a land card.",
        "Flying 2",
        "Max speed — Flying",
        "Draw six cards.",
    ] {
        assert_eq!(reading(CREATURE, text), None, "{text}");
    }
}

#[test]
fn typed_and_older_wordings_read_alike() {
    for (printed, typed) in [
        ("When this creature enters, scry 7.", "When Orla, Fen Warden enters the battlefield, scry 7"),
        ("[−7]: Scry 7.", "-7: Scry 7."),
        ("Landfall — Orla can’t block.", "Landfall - Orla can't block.\r\n"),
        ("Crabs have “{T}: Scry 7.”", "Crabs have \"{t}: Scry 7.\""),
    ] {
        assert!(reading(CREATURE, printed).is_some(), "{printed}");
        assert_eq!(reading(CREATURE, printed), reading(CREATURE, typed));
    }
}

#[test]
fn no_word_or_number_is_ignored() {
    const WORDS: [&str; 8] = ["not", "twice", "red", "another", "tapped", "may", "nontoken", "banana"];
    const CLAUSES: [&str; 3] = [" unless it rains.", " and you lose 8 life.", ". Then you win the race."];
    let mut random = Random::new(7, 7);
    for (type_line, text, _) in READINGS {
        let mut changed: Vec<_> =
            CLAUSES.iter().map(|clause| format!("{}{clause}", text.trim_end_matches('.'))).collect();
        changed.extend(
            text.match_indices(['6', '7', '8', '9']).map(|(at, _)| format!("{}5{}", &text[..at], &text[at + 1..])),
        );
        for (at, _) in text.match_indices(' ') {
            let word = WORDS[random.below(WORDS.len() as _) as usize];
            changed.push(format!("{} {word}{}", &text[..at], &text[at..]));
        }
        for other in changed {
            assert_ne!(reading(type_line, &other), reading(type_line, text), "{other}");
        }
    }
}

#[test]
fn an_ability_for_spells_is_refused_if_a_permanent_would_have_to_keep_it() {
    assert_eq!(reading(CREATURE, "Ox spells you control have haste."), None);
    assert!(reading(CREATURE, "Sorcery spells you control have deathtouch.").is_some());
}

#[test]
fn endless_texts_are_refused() {
    let nested = format!("{}flying{}", "Crabs have \"".repeat(200), "\"".repeat(200));
    for text in [
        nested,
        format!("Scry {}7.", "twice ".repeat(500)),
        format!("Tap target {}Ox", "Ox blocking a ".repeat(250)),
        "a ".repeat(9000),
    ] {
        assert_eq!(reading(CREATURE, &text), None);
        assert_eq!(reading(SORCERY, &text), None);
    }
}

#[test]
fn a_flipped_card_keeps_its_cost_and_color() {
    let mut faces = card(CREATURE, "{7}: Flip Orla.").faces;
    let mut back = FaceText::default();
    (back.name, back.type_line) = ("Orla Risen".into(), "Enchantment".into());
    faces.push(back);
    let [upright, flipped] = &compile(&CardText::new(Layout::Flip, faces)).unwrap().faces[..] else { panic!() };
    assert!(flipped.cost.is_some());
    assert_eq!((&flipped.cost, flipped.colors), (&upright.cost, upright.colors));
}

#[test]
fn tokens_are_named_and_described() {
    for (description, name, abilities) in [
        ("powerstone", "Powerstone Token", 1),
        ("7/7 blue crab horror creature with reach and haste", "Crab Horror Token", 2),
        ("Wicked Role", "Wicked", 3),
    ] {
        let token = token(description).unwrap();
        assert_eq!((token.name.as_str(), token.faces[0].abilities.len()), (name, abilities));
    }
    assert!(token("blue Crab creature").is_err());
    for (name, _) in PREDEFINED {
        assert!(token(name).is_ok(), "{name}");
    }
}
