//! Fellows, kin, friends and the squelched.

use crate::bot::handle::Result;
use crate::bot::sighting::Among;
use crate::bot::verb::Banding;
use crate::bot::{Bot, Failure, Target, life::BotState};
use crate::game::{AllegianceStep, Command, FellowshipStep, is_same_name};
use crate::space::Guid;
use serde_json::{Value, json};

impl BotState {
    pub(in crate::bot) fn describe_company(&self) -> Value {
        let (interactions, me) = (self.game.interactions(), self.player().map_or(Guid(0), |it| it.guid));
        let (band, kin) = (interactions.fellowship.as_ref(), interactions.allegiance.as_deref());
        json!({
            "fellowship": band.map(|it| &it.name),
            "leader": band.and_then(|it| Some(&it.members.get(it.leader_id)?.name)),
            "open": band.map(|it| it.open),
            "fellows": band.iter().flat_map(|it| it.members.values()).map(|it| &it.name).collect::<Vec<_>>(),
            "monarch": kin.and_then(|it| Some(&it.monarch_data.as_ref()?.name)),
            "patron": kin.and_then(|it| Some(&it.patron_of(me)?.name)),
            "vassals": kin.iter().flat_map(|it| it.vassals_of(me)).map(|it| &it.name).collect::<Vec<_>>(),
            "friends": interactions.friends.iter().map(|it| json!({ "name": it.name, "online": it.online })).collect::<Vec<_>>(),
            "squelched": interactions.squelched.iter().map(|(_, name)| name).collect::<Vec<_>>(),
        })
    }

    /// Among the fellows and the allegiance, wherever they are.
    fn companion(&self, name: &str) -> Result<Guid> {
        let interactions = self.game.interactions();
        let fellows = interactions.fellowship.iter().flat_map(|it| it.members.iter()).map(|(id, it)| (*id, &it.name));
        let kin = interactions
            .allegiance
            .iter()
            .flat_map(|it| it.monarch_data.iter().chain(it.records.iter().map(|it| &it.allegiance_data)));
        let found = fellows.chain(kin.map(|it| (it.character_id, &it.name))).find(|it| is_same_name(it.1, name));
        found.map(|it| it.0).ok_or_else(|| Failure::NotFound {
            wanted: format!("\"{name}\""),
            place: "in the fellowship or the allegiance",
        })
    }
}

impl Bot {
    /// Another player may have to agree, and has half a minute for it.
    pub(in crate::bot) async fn change_company(&self, command: Command) -> Result<Value> {
        let before = self.life().describe_company();
        self.request_within(35.0, command, "an answer", |life| Some(life.describe_company()).filter(|it| *it != before))
            .await
    }

    pub(in crate::bot) async fn manage_fellowship(&self, step: Banding, name: Option<&str>) -> Result<Value> {
        let name = || name.ok_or(Failure::Impossible("that needs a name".into()));
        let step = match step {
            Banding::Found => FellowshipStep::Found { name: name()?.into(), shares_experience: true },
            _ if self.life().game.interactions().fellowship.is_none() => {
                return Err(Failure::Impossible("the bot is in no fellowship".into()));
            }
            Banding::Recruit => {
                FellowshipStep::Recruit(self.life().find(&Target::Name(name()?.into()), Among::Surroundings)?.guid)
            }
            Banding::Dismiss => FellowshipStep::Dismiss(self.life().companion(name()?)?),
            Banding::Promote => FellowshipStep::Promote(self.life().companion(name()?)?),
            Banding::Open | Banding::Close => FellowshipStep::SetOpen(step == Banding::Open),
            Banding::Quit => FellowshipStep::Quit,
            Banding::Disband => FellowshipStep::Disband,
        };
        self.change_company(Command::Fellowship(step)).await
    }

    pub(in crate::bot) async fn swear(&self, patron: Guid) -> Result<Value> {
        self.approach(patron, 1.0).await?;
        self.change_company(Command::Allegiance(AllegianceStep::Swear(patron))).await
    }

    pub(in crate::bot) async fn renounce(&self, name: &str) -> Result<Value> {
        let other = self.life().companion(name)?;
        self.change_company(Command::Allegiance(AllegianceStep::Break(other))).await
    }
}
