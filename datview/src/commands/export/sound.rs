//! A Wave is a `.wav` file's two chunks without their wrapping.

use acdream_engine::dat::records::Wave;

const MP3_FORMAT: [u8; 2] = [0x55, 0];

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

pub(super) fn riff(wave: &Wave) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &wave.header.0), chunk(b"data", &wave.data.0)].concat())
}

pub(super) fn mp3(wave: Wave) -> anyhow::Result<Vec<u8>> {
    anyhow::ensure!(wave.header.0.starts_with(&MP3_FORMAT), "{} is not an MP3; save it as .wav", wave.id);
    Ok(wave.data.0)
}
