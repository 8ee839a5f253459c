//! Times datview beside `md5sum` on generated dats of retail size, in median CPU time. Fails if a target is missed.
//!
//! `ACDREAM_PEER_DATS` may name a program, such as one built on DatReaderWriter, that is timed too. Given `decode DIR`
//! it must decode every record of the dats in that folder, and given `show DIR ID` it must print that indoor cell. It
//! must fail if it cannot.

#[cfg(unix)]
mod jobs;
#[cfg(unix)]
mod retail_sized;

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    if acdream_tests::cost::serve_as_timer()? {
        return Ok(());
    }
    jobs::time_all()
}

#[cfg(not(unix))]
fn main() {
    println!("this benchmark needs md5sum and getrusage");
}
