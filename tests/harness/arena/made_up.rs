//! A short game, written as Arena would log it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::project::Project;

pub const IDS: &str = "id,expansion,name\n101,X,Mountain\n102,X,Raging Goblin\n103,X,Shock\n";
const MOUNTAIN: u32 = 101;
const GOBLIN: u32 = 102;
const SHOCK: u32 = 103;

const STACK: u32 = 27;
const BATTLEFIELD: u32 = 28;
const ZONES: [(u32, &str, u32); 8] = [
    (STACK, "Stack", 0),
    (BATTLEFIELD, "Battlefield", 0),
    (31, "Hand", 1),
    (32, "Library", 1),
    (33, "Graveyard", 1),
    (35, "Hand", 2),
    (36, "Library", 2),
    (37, "Graveyard", 2),
];

fn hand(seat: u32) -> u32 {
    27 + 4 * seat
}

fn note(kind: &str, affector: u32, affected: u32, details: &[(&str, Value)]) -> Value {
    let detail = |(key, value): &(&str, Value)| json!({"key": key, (if value.is_string() { "valueString" } else { "valueInt32" }): [value]});
    let details: Vec<_> = details.iter().map(detail).collect();
    json!({"affectorId": affector, "affectedIds": [affected], "type": [format!("AnnotationType_{kind}")], "details": details})
}

/// How the game goes. The default follows the rules.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Twist {
    #[default]
    None,
    /// The Goblin deals 2 damage.
    HarderBlow,
    /// Only the record of its damage says so.
    HarderBlowOnRecord,
    /// The Goblin triggers as it attacks.
    Trigger,
    /// The Shock targets a land.
    OtherTarget,
    /// The second player's land is a card that no data has.
    UnknownCard,
    /// The Goblin is a 5/5 from the second turn on, with nothing to say why.
    LargerGoblin,
}

#[derive(Default)]
pub struct Game {
    pub states: Vec<Value>,
    number: u32,
    zones: BTreeMap<u32, Vec<u32>>,
    objects: BTreeMap<u32, Value>,
    lives: [i32; 2],
    turn: Value,
    notes: Vec<Value>,
    facts: Vec<Value>,
    last_instance: u32,
}

impl Game {
    /// Seat 1 attacks with a Raging Goblin, seat 2 shocks it, and seat 1 concedes in the third turn.
    pub fn played(number: u32, twist: Twist) -> Self {
        let mut game = Self { number, lives: [20, 20], last_instance: 300, ..Self::default() };
        game.zones = ZONES.iter().map(|zone| (zone.0, Vec::new())).collect();
        for (zone, first) in [(31, 100), (32, 110), (35, 200), (36, 210)] {
            game.zones.insert(zone, (first..first + 4).collect());
        }
        game.send();
        game.states[0] = game.full(1);

        game.step(1, "Beginning", Some(("Upkeep", 2)));
        game.step(1, "Main1", None);
        let land = game.play_land(1, 100, MOUNTAIN);
        let goblin = game.cast(1, 101, GOBLIN, land, None);
        game.resolve(goblin, |game| game.put(goblin, goblin, BATTLEFIELD, "Resolve"));
        game.step(1, "Combat", Some(("BeginCombat", 4)));
        game.step(1, "Combat", Some(("DeclareAttack", 5)));
        game.change(goblin, json!({"attackState": "AttackState_Attacking", "attackInfo": {"targetId": 2}}));
        game.tap(goblin, 1);
        if twist == Twist::Trigger {
            game.notes.push(note("AbilityInstanceCreated", goblin, 400, &[]));
            game.zones.insert(STACK, vec![400]);
            game.send();
            game.resolve(400, |game| _ = game.zones.insert(STACK, Vec::new()));
        } else {
            game.send();
        }
        game.step(1, "Combat", Some(("DeclareBlock", 6)));
        let amount = if twist == Twist::HarderBlow { 2 } else { 1 };
        let on_record = amount + i32::from(twist == Twist::HarderBlowOnRecord);
        game.notes.push(note("DamageDealt", goblin, 2, &[("damage", json!(on_record)), ("type", json!(1))]));
        game.notes.push(note("ModifiedLife", goblin, 2, &[("life", json!(-amount))]));
        game.lives[1] -= amount;
        game.step(1, "Combat", Some(("CombatDamage", 7)));
        game.step(1, "Combat", Some(("EndCombat", 8)));
        game.change(goblin, json!({"attackState": "AttackState_None"}));
        game.step(1, "Main2", None);
        game.step(1, "Ending", Some(("End", 9)));

        if twist == Twist::LargerGoblin {
            game.change(goblin, json!({"power": {"value": 5}, "toughness": {"value": 5}}));
        }
        game.begin_turn(2);
        let other_land = game.play_land(2, 200, if twist == Twist::UnknownCard { 999 } else { MOUNTAIN });
        let shock = game.cast(2, 201, SHOCK, other_land, Some(if twist == Twist::OtherTarget { land } else { goblin }));
        game.resolve(shock, |game| {
            game.notes.push(note("DamageDealt", shock, goblin, &[("damage", json!(2)), ("type", json!(2))]));
            game.transfer(shock, 37, "Resolve");
            game.transfer(goblin, 33, "SBA_Damage");
        });
        for (phase, step) in [("Combat", Some(("BeginCombat", 4))), ("Combat", Some(("DeclareAttack", 5)))] {
            game.step(2, phase, step);
        }
        game.step(2, "Combat", Some(("EndCombat", 8)));
        game.step(2, "Main2", None);
        game.step(2, "Ending", Some(("End", 9)));

        game.tap(land, 0);
        game.begin_turn(3);
        game.send();
        let score = json!({"scope": "MatchScope_Game", "winningTeamId": 2, "reason": "ResultReason_Concede"});
        let mut info = game.info();
        info["results"] = vec![score; number as usize].into();
        game.states.last_mut().unwrap()["gameInfo"] = info;
        game
    }

    fn info(&self) -> Value {
        json!({"matchID": "secret-match", "gameNumber": self.number})
    }

    /// A state as a whole table.
    pub fn full(&self, id: usize) -> Value {
        let mut state = self.states[id - 1].clone();
        (state["type"], state["gameInfo"]) = (json!("GameStateType_Full"), self.info());
        state
    }

    /// The number of the first state that has this text.
    pub fn find(&self, text: &str) -> usize {
        1 + self.states.iter().position(|state| state.to_string().contains(text)).unwrap()
    }

    fn send(&mut self) {
        let zone = |(id, kind, seat): &(u32, &str, u32)| json!({"zoneId": id, "type": format!("ZoneType_{kind}"), "ownerSeatId": seat, "objectInstanceIds": self.zones[id]});
        let player = |seat: usize| json!({"systemSeatNumber": seat, "teamId": seat, "lifeTotal": self.lives[seat - 1]});
        let state = json!({
            "type": "GameStateType_Diff",
            "gameStateId": self.states.len() + 1,
            "prevGameStateId": self.states.len(),
            "turnInfo": self.turn,
            "players": [player(1), player(2)],
            "zones": ZONES.iter().map(zone).collect::<Vec<_>>(),
            "gameObjects": self.objects.values().collect::<Vec<_>>(),
            "annotations": self.notes,
            "persistentAnnotations": self.facts,
        });
        self.states.push(state);
        self.notes.clear();
    }

    fn step(&mut self, turn: u32, phase: &str, step: Option<(&str, u32)>) {
        let seat = 2 - turn % 2;
        self.turn = json!({"turnNumber": turn, "phase": format!("Phase_{phase}"), "activePlayer": seat, "priorityPlayer": seat});
        step.into_iter().for_each(|(name, _)| self.turn["step"] = format!("Step_{name}").into());
        let phase = 1 + ["Beginning", "Main1", "Combat", "Main2", "Ending"].iter().position(|it| *it == phase).unwrap();
        let details = [("phase", json!(phase)), ("step", json!(step.map_or(0, |step| step.1)))];
        self.notes.insert(0, note("PhaseOrStepModified", 0, seat, &details));
        self.send();
    }

    fn begin_turn(&mut self, turn: u32) {
        self.step(turn, "Beginning", Some(("Upkeep", 2)));
        let hand = hand(2 - turn % 2);
        self.transfer(self.zones[&(hand + 1)][0], hand, "Draw");
        self.step(turn, "Beginning", Some(("Draw", 3)));
        self.step(turn, "Main1", None);
    }

    fn change(&mut self, instance: u32, fields: Value) {
        let object = self.objects.entry(instance).or_insert_with(|| json!({"instanceId": instance}));
        object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    }

    fn tap(&mut self, instance: u32, tapped: u32) {
        self.change(instance, json!({"isTapped": tapped == 1}));
        self.notes.push(note("TappedUntappedPermanent", 0, instance, &[("tapped", json!(tapped))]));
    }

    fn put(&mut self, old: u32, new: u32, to: u32, category: &str) {
        let (&from, listed) = self.zones.iter_mut().find(|(_, listed)| listed.contains(&old)).unwrap();
        listed.retain(|instance| *instance != old);
        self.zones.get_mut(&to).unwrap().insert(0, new);
        if let Some(object) = self.objects.remove(&old) {
            self.change(new, object);
            self.change(new, json!({"instanceId": new, "zoneId": to}));
        }
        let details = [("zone_src", json!(from)), ("zone_dest", json!(to)), ("category", json!(category))];
        self.notes.push(note("ZoneTransfer", 0, new, &details));
    }

    fn transfer(&mut self, old: u32, to: u32, category: &str) -> u32 {
        self.last_instance += 1;
        let new = self.last_instance;
        self.notes.push(note("ObjectIdChanged", 0, old, &[("orig_id", json!(old)), ("new_id", json!(new))]));
        self.put(old, new, to, category);
        new
    }

    fn reveal(&mut self, seat: u32, instance: u32, card: u32) {
        let mut fields = match card {
            GOBLIN => json!({
                "cardTypes": ["CardType_Creature"], "subtypes": ["SubType_Goblin", "SubType_Berserker"],
                "color": ["CardColor_Red"], "power": {"value": 1}, "toughness": {"value": 1}, "uniqueAbilities": [{"grpId": 9}],
            }),
            SHOCK => json!({"cardTypes": ["CardType_Instant"], "color": ["CardColor_Red"]}),
            _ => {
                json!({"superTypes": ["SuperType_Basic"], "cardTypes": ["CardType_Land"], "subtypes": ["SubType_Mountain"]})
            }
        };
        (fields["type"], fields["grpId"]) = (json!("GameObjectType_Card"), json!(card));
        (fields["ownerSeatId"], fields["controllerSeatId"]) = (json!(seat), json!(seat));
        self.change(instance, fields);
    }

    fn play_land(&mut self, seat: u32, instance: u32, card: u32) -> u32 {
        self.reveal(seat, instance, card);
        let land = self.transfer(instance, BATTLEFIELD, "PlayLand");
        self.notes.push(note("UserActionTaken", seat, land, &[("actionType", json!(3))]));
        self.send();
        land
    }

    /// The spell goes on the stack in one state, and is paid for in the next.
    fn cast(&mut self, seat: u32, instance: u32, card: u32, land: u32, target: Option<u32>) -> u32 {
        self.reveal(seat, instance, card);
        let spell = self.transfer(instance, STACK, "CastSpell");
        self.send();
        self.facts.extend(target.map(|target| note("TargetSpec", spell, target, &[("index", json!(1))])));
        self.tap(land, 1);
        self.notes.push(note("ManaPaid", land, spell, &[("id", json!(spell)), ("color", json!(4))]));
        self.notes.push(note("UserActionTaken", seat, spell, &[("actionType", json!(1))]));
        self.send();
        spell
    }

    fn resolve(&mut self, spell: u32, effect: impl FnOnce(&mut Self)) {
        self.notes.push(note("ResolutionStart", spell, spell, &[]));
        effect(self);
        self.notes.push(note("ResolutionComplete", spell, spell, &[]));
        self.send();
    }
}

/// The text of a `Player.log` with these states.
pub fn player_log(states: &[Value]) -> String {
    let player = |seat, name| json!({"systemSeatId": seat, "playerName": name, "userId": "SECRETACCOUNT"});
    let config = json!({"matchId": "secret-match", "reservedPlayers": [player(1, "SecretAnn"), player(2, "SecretBo")]});
    let room = json!({"matchGameRoomStateChangedEvent": {"gameRoomInfo": {"gameRoomConfig": config}}});
    let record = |state: &Value| {
        let mut state = state.clone();
        state.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        let messages = [json!({"systemSeatIds": [1], "gameStateMessage": state})];
        let record = json!({"timestamp": "1775957738621", "greToClientEvent": {"greToClientMessages": messages}});
        format!("[UnityCrossThreadLogger]4/11/2026: Match to SECRETACCOUNT: GreToClientEvent\n{record}\n")
    };
    let noise = "Mono path[0] = 'C:/Users/secret/MTGA'\nDETAILED LOGS: ENABLED\n{\n  \"payload\": {}\n}\n";
    format!("{noise}{room}\n{}", states.iter().map(record).collect::<String>())
}

/// A folder with the ids imported.
pub fn project() -> Project {
    let project = Project::new();
    project.write("cards.csv", IDS).ok("data import cards.csv");
    project
}

/// Imports a text with one game, and gives the path of its log.
pub fn import(project: &Project, folder: &str, text: impl AsRef<[u8]>) -> String {
    let line = project.write("Player.log", text).json(&["arena", "import", "Player.log", "-o", folder]);
    line["log"].as_str().unwrap().to_owned()
}
