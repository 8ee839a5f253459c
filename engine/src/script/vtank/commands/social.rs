//! Commands for fellowships, allegiances, trades and the server's questions.

use super::typed::{Among, Begun, PluginCommand, Typed, command};
use crate::game::{AllegianceStep, Command, FellowshipStep, Refusal, TradeStep};
use crate::profile::settings::seconds;
use crate::script::Result;
use crate::script::vtank::Macro;
use crate::script::vtank::orders::Order;
use crate::space::Guid;

pub(super) const COMMANDS: &[PluginCommand] = &[
    command("/ub fellow create NAME", "Founds a fellowship.", found),
    command("/ub fellow recruit[p] NAME", "Recruits a player.", recruit),
    command("/ub fellow dismiss[p] NAME", "Dismisses one.", |typed| {
        step(typed, FellowshipStep::Dismiss(known(typed)?))
    }),
    command("/ub fellow leader[p] NAME", "Hands the lead on.", |typed| {
        step(typed, FellowshipStep::Promote(known(typed)?))
    }),
    command("/ub fellow open", "Lets any fellow recruit.", |typed| step(typed, FellowshipStep::Open)),
    command("/ub fellow close", "Ends that.", |typed| step(typed, FellowshipStep::Close)),
    command("/ub fellow quit", "Leaves the fellowship.", |typed| step(typed, FellowshipStep::Quit)),
    command("/ub fellow disband", "Disbands it.", |typed| step(typed, FellowshipStep::Disband)),
    command("/mt fellow create NAME", "As UtilityBelt's.", found),
    command("/mt fellow recruit NAME", "As UtilityBelt's.", recruit),
    command("/mt fellow open", "As UtilityBelt's.", |typed| step(typed, FellowshipStep::Open)),
    command("/mt fellow close", "As UtilityBelt's.", |typed| step(typed, FellowshipStep::Close)),
    command("/mt fellow quit", "As UtilityBelt's.", |typed| step(typed, FellowshipStep::Quit)),
    command("/mt fellow disband", "As UtilityBelt's.", |typed| step(typed, FellowshipStep::Disband)),
    command("/ub swearallegiance[p] NAME", "Swears to a player.", |typed| {
        let patron = typed.find(typed.text()?, Among::Creatures)?;
        Ok(Some(Order::new("Swearing", async move |this| this.bot().swear(patron).await)))
    }),
    command("/ub breakallegiance[p] NAME", "Breaks with one.", |typed| {
        typed.send(Command::Allegiance(AllegianceStep::Break(known(typed)?)))
    }),
    command("/mt trade add[p] NAME", "Offers an item in the open trade.", |typed| {
        let item = typed.find(typed.text()?, Among::Inventory)?;
        Ok(Some(Order::new("Offering an item", async move |this| {
            this.check_expendable(item).await?;
            this.bot().run(Command::Trade(TradeStep::Offer(item))).await
        })))
    }),
    command("/mt trade accept", "Accepts the trade.", |_| trade(TradeStep::Accept)),
    command("/mt trade decline", "Takes that back.", |_| trade(TradeStep::Decline)),
    command("/mt trade reset", "Clears both sides.", |_| trade(TradeStep::Reset)),
    command("/mt trade end", "Ends the trade.", |_| trade(TradeStep::Close)),
    command("/ub prepclick yes SECONDS", "Says yes to the next question within that time.", |typed| {
        prepare(typed, true)
    }),
    command("/ub prepclick no SECONDS", "Says no to it.", |typed| prepare(typed, false)),
    command("/ub prepclick stop", "Takes that back.", |typed| {
        typed.player.commands().prepared_answer.take();
        Ok(None)
    }),
    command("/mt click yes", "Says yes to the question that is open.", |typed| answer(typed, true)),
    command("/mt click ok", "The same.", |typed| answer(typed, true)),
    command("/mt click no", "Says no to it.", |typed| answer(typed, false)),
    command("/ub myquests", "Asks the server for the character's quests again.", |typed| {
        typed.player.refresh_quests().map(|()| None)
    }),
];

fn step(typed: Typed<'_>, step: FellowshipStep) -> Begun {
    typed.send(Command::Fellowship(step))
}

fn found(typed: Typed<'_>) -> Begun {
    step(typed, FellowshipStep::Found { name: typed.text()?.into(), shares_experience: true })
}

fn recruit(typed: Typed<'_>) -> Begun {
    step(typed, FellowshipStep::Recruit(typed.find(typed.text()?, Among::Creatures)?))
}

/// A fellow or a member of the allegiance need not be in sight.
fn known(typed: Typed<'_>) -> Result<Guid> {
    typed.player.bot().companion(typed.text()?).or_else(|_| typed.find(typed.rest, Among::Creatures))
}

/// It waits its turn, as the items that are offered before it do.
fn trade(step: TradeStep) -> Begun {
    Ok(Some(Order::new("Trading", async move |this| this.bot().run(Command::Trade(step)).await)))
}

fn prepare(typed: Typed<'_>, is_yes: bool) -> Begun {
    let until = typed.player.bot().now() + seconds(typed.number(0)?);
    typed.player.commands().prepared_answer.set(Some((is_yes, until)));
    Ok(None)
}

fn answer(typed: Typed<'_>, is_yes: bool) -> Begun {
    let question = typed.player.bot().read(|state| state.interactions.questions.last().cloned());
    typed.send(Command::Answer(question.ok_or(Refusal::NoQuestion)?, is_yes))
}

impl Macro {
    /// Answers a question that has just come, if a command has said how.
    pub(in crate::script::vtank) fn answer_as_prepared(&self, question: &crate::game::Confirmation) {
        if let Some((is_yes, _)) =
            self.commands().prepared_answer.take().filter(|(_, until)| self.bot().now() <= *until)
        {
            self.order_or_complain(Order::command("Answering", Command::Answer(question.clone(), is_yes)));
        }
    }
}
