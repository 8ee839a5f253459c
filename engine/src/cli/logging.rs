//! Shows notices and warnings as plain lines.

use std::fmt;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, MakeWriter, format::Writer};
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, registry::LookupSpan, util::SubscriberInitExt};

/// A line for each event, with nothing before it but "warning:" where that is due.
struct Plain;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for Plain {
    fn format_event(&self, context: &FmtContext<'_, S, N>, mut writer: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        if *event.metadata().level() <= Level::WARN {
            write!(writer, "warning: ")?;
        }
        context.format_fields(writer.by_ref(), event)?;
        writeln!(writer)
    }
}

/// Shows our own notices and warnings, and not those of the libraries under us.
pub fn log_to_stderr() {
    log_to(std::io::stderr);
}

/// As [`log_to_stderr`], to any writer.
pub fn log_to(writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) {
    let ours =
        Targets::new().with_targets(["acdream", "datview", "botctl", "logscope"].map(|name| (name, Level::INFO)));
    let lines = tracing_subscriber::fmt::layer().event_format(Plain).with_writer(writer).log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(ours).init();
}
