//! Verbs, by family. Each reads one verb with its objects and gives the instruction.

mod actions;
mod aiming;
mod auras;
mod bending;
mod combat;
mod contests;
mod counters;
mod damage;
mod designations;
mod face_down;
mod game;
mod library;
mod mana;
mod permanents;
mod piles;
mod playing;
mod riders;
mod ring;
mod setting_aside;
mod stack;
mod turns;
mod zones;

pub(super) use bending::animate;

use super::build::*;
use super::parser::{Parser, Reader};

impl<'a> Parser<'a> {
    /// A verb that the actor carries out.
    pub fn imperative(&mut self) -> Option<Effect> {
        let verbs: &[(&str, &[Reader<'a, Effect>])] = &[
            ("add", &[Self::add_mana]),
            ("airbend", &[Self::airbend]),
            ("amass", &[Self::amass]),
            ("adapt", &[Self::adapt]),
            ("attach", &[Self::attach]),
            ("become", &[Self::become_monarch]),
            ("behold", &[Self::behold]),
            ("blight", &[Self::blight]),
            ("bolster", &[Self::bolster]),
            ("cast", &[Self::cast_any_number, Self::cast_if_able]),
            ("change", &[Self::change_target_to, Self::change_target, Self::change_text, Self::new_base_size]),
            (
                "choose",
                &[
                    Self::mana_of_a_color_among,
                    Self::choose_several_names,
                    Self::choose_counter,
                    Self::choose_keyword,
                    Self::one_of_each_among,
                    Self::choose_name,
                    Self::choose_card_type,
                    Self::choose_new_targets,
                    Self::choose_things,
                ],
            ),
            ("clash", &[Self::clash]),
            ("cloak", &[Self::cloak]),
            ("collect", &[Self::collect_evidence]),
            ("convert", &[Self::transform]),
            ("copy", &[Self::copy_next_spell, Self::copy]),
            ("counter", &[Self::counter]),
            ("create", &[Self::create]),
            ("destroy", &[Self::destroy]),
            ("discard", &[Self::discard]),
            ("discover", &[Self::discover]),
            ("distribute", &[Self::distribute_counters, Self::distribute_untargeted]),
            ("double", &[Self::double]),
            ("draw", &[Self::draw]),
            ("earthbend", &[Self::earthbend]),
            ("exchange", &[Self::exchange_control, Self::exchange_life, Self::exchange_zones]),
            ("exile", &[Self::exile_as_it_resolves, Self::exile_until_found, Self::exile]),
            ("face", &[Self::villainous_choice]),
            ("fateseal", &[Self::fateseal]),
            ("gain", &[Self::gain_life, Self::control_player, Self::gain_control]),
            ("get", &[Self::additional_upkeep, Self::get]),
            ("give", &[Self::give_named_counter]),
            ("goad", &[Self::goad]),
            ("harness", &[Self::harness]),
            ("incubate", &[Self::incubate]),
            ("investigate", &[Self::investigate]),
            ("learn", &[Self::learn]),
            ("lock", &[Self::lock]),
            ("look", &[Self::look]),
            ("lose", &[|p| p.eat("all unspent mana").then(|| Effect::LoseMana(p.actor())), Self::lose]),
            ("manifest", &[Self::manifest]),
            ("mill", &[Self::mill]),
            ("monstrosity", &[Self::monstrosity]),
            ("move", &[Self::move_counters, Self::gather_counters]),
            ("prevent", &[Self::raise_shields]),
            (
                "put",
                &[
                    Self::wind_up,
                    Self::put_named_counter,
                    Self::put_or_remove,
                    Self::put_own_counters,
                    Self::put_counters,
                    Self::put,
                ],
            ),
            ("note", &[|p| p.eat("your life total").then_some(Effect::Remember(Value::Stat(Stat::Life, Select::You)))]),
            ("regenerate", &[Self::regenerate]),
            ("remove", &[Self::remove_counters_among, Self::remove_counters, Self::remove_from_combat]),
            ("repeat", &[Self::repeat]),
            ("reselect", &[Self::reselect]),
            ("return", &[Self::return_to]),
            ("reveal", &[Self::reveal_hand, Self::reveal_until_found, Self::reveal]),
            ("sacrifice", &[Self::sacrifice]),
            ("scry", &[|p| Some(Effect::Scry(p.actor(), p.attempt(|p| p.amount_of("cards")).or_else(|| p.number())?))]),
            ("search", &[Self::search]),
            ("separate", &[Self::separate]),
            ("shuffle", &[Self::shuffle]),
            ("support", &[Self::support]),
            ("surveil", &[|p| Some(Effect::Surveil(p.actor(), p.number()?))]),
            ("suspect", &[Self::suspect]),
            ("switch", &[Self::switch]),
            ("tap", &[Self::tap]),
            ("time", &[Self::time_travel]),
            ("transform", &[Self::transform]),
            ("turn", &[Self::turn_over]),
            ("unattach", &[Self::unattach]),
            ("unlock", &[Self::unlock]),
            ("untap", &[Self::untap]),
            (
                "venture",
                &[
                    |p| p.eat("into undercity").then_some(Effect::Venture(Venturing::Undercity)),
                    |p| p.eat("into the dungeon").then_some(Effect::Venture(Venturing::AnyDungeon)),
                ],
            ),
        ];
        match verbs.iter().find(|(stem, _)| self.verb(stem).is_some()) {
            Some((_, readers)) => self.first(readers),
            None => self.first(&[Self::game_instruction, Self::keyword_action, Self::temptation]),
        }
    }
}
