//! What is heard, and how loudly.

use acdream_engine::audio::{Speakers, Volumes};
use acdream_engine::dat::records::*;
use acdream_engine::dat::{DataId, Id};
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::effects::{Ambience, Cue, EffectTables, Effects, PosedObject, SoundEvent, Source};
use acdream_engine::game::{Command, Event, TICK};
use acdream_engine::sandbox::TOWN;
use acdream_engine::space::{EntityId, Frame, Location, Position};
use acdream_engine::wire::Blob;
use acdream_tests::patch::Patch;
use acdream_tests::simulation::{FORWARD, Simulation, sandbox_blocks};
use kira::backend::{Backend, Renderer};

const WAVE: u32 = 0x0A00_0F00;
const RATE: u32 = 8000;

/// Mixes only when it is asked to.
struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// The left and the right sample, a tenth of a second from now.
fn mix(speakers: &mut Speakers<Tape>) -> [f32; 2] {
    let renderer = speakers.backend().0.as_mut().unwrap();
    let mut samples = [0.0; RATE as usize / 5];
    renderer.on_start_processing();
    renderer.process(&mut samples, 2);
    *samples.last_chunk().unwrap()
}

fn speakers(format: [u16; 2], data: Vec<u8>, volumes: &str) -> Speakers<Tape> {
    let [tag, bits] = format;
    let header = [tag, 1, RATE as u16, 0, RATE as u16 * (bits / 8), 0, bits / 8, bits, 0]
        .into_iter()
        .flat_map(u16::to_le_bytes)
        .collect();
    let blocks = Patch::default().put(WAVE, Wave { id: DataId(WAVE), header: Blob(header), data: Blob(data) }).blocks();
    Speakers::open(blocks.assets().clone(), volumes.parse::<Volumes>().unwrap()).unwrap()
}

fn at(x: f32, y: f32, heading: f32) -> Position {
    Position { cell: TOWN.cell(1), frame: Frame::facing([x, y, 0.0].into(), heading) }
}

fn noise(volume: f32, x: f32, y: f32) -> SoundEvent {
    SoundEvent { wave: Id::new(WAVE), volume, source: Source::At(at(x, y, 0.0)) }
}

#[test]
fn levels_fall_with_the_square_of_the_distance_and_only_the_far_ear_is_lowered() {
    let levels = |noise: SoundEvent, heading, master| {
        noise.levels(&at(0.0, 0.0, heading), master).map(|levels| levels.map(|level| (level * 100.0).round() / 100.0))
    };
    assert_eq!(levels(noise(1.0, 4.0, 0.0), 0.0, 1.0), Some([0.0, 0.0]));
    assert_eq!(levels(noise(1.0, 0.0, 10.0), 0.0, 1.0), Some([-12.0, -12.0]));
    assert_eq!(levels(noise(1.0, 10.0, 0.0), 0.0, 1.0), Some([-27.0, -12.0]));
    assert_eq!(levels(noise(1.0, 0.0, 10.0), 30.0, 1.0), Some([-12.0, -19.5]));
    assert_eq!(levels(noise(9.0, 0.0, 1.0), 0.0, 0.5), Some([-6.0, -6.0]), "it is capped before the master volume");
    assert_eq!([93.0, 95.0].map(|metres| levels(noise(1.0, 0.0, metres), 0.0, 1.0).is_some()), [true, false]);
}

#[test]
fn the_mix_has_each_wave_at_its_levels() {
    let is_near = |found: [f32; 2], decibels: [f32; 2]| {
        found.iter().zip(decibels).all(|(gain, level)| (gain / 0.25 / 10_f32.powf(level / 20.0) - 1.0).abs() < 0.01)
    };
    // A quarter of full scale, in 16 bits and in 8, which are unsigned.
    for (bits, data) in [(16, [0, 0x20].repeat(1200)), (8, vec![0xA0; 1200])] {
        let mut speakers = speakers([1, bits], data, "100,50");
        let mut play = |sound_events: &[SoundEvent]| {
            for noise in sound_events {
                speakers.play(noise, &at(0.0, 0.0, 0.0));
            }
            let heard = mix(&mut speakers);
            assert_eq!(mix(&mut speakers), [0.0; 2], "nothing loops");
            heard
        };
        assert!(is_near(play(&[noise(1.0, 10.0, 0.0)]), [-27.0, -12.0]));
        assert!(is_near(play(&[noise(1.0, 0.0, 0.0); 2]), [6.02; 2]));
        assert!(is_near(play(&[SoundEvent { source: Source::Ambient, ..noise(1.0, 0.0, 0.0) }]), [-6.0; 2]));
    }
}

#[test]
fn a_wave_that_cannot_be_played_and_a_volume_of_0_are_silence() {
    for (format, volumes) in [([1, 16], "0"), ([1, 0], "100"), ([0x55, 0], "100"), ([77, 16], "100")] {
        let mut speakers = speakers(format, [0, 0x20].repeat(1200), volumes);
        speakers.play(&noise(1.0, 0.0, 0.0), &at(0.0, 0.0, 0.0));
        assert_eq!(mix(&mut speakers), [0.0; 2]);
    }
}

#[test]
fn the_last_of_several_variants_never_plays_and_the_others_by_their_probability() {
    let entries = [(1, 1.0), (2, 0.5), (3, 1.0)]
        .map(|(id, probability)| SoundChoice { id: Id::new(id), probability, volume: 1.0, priority: 0.0 })
        .into();
    let table = SoundTable {
        id: DataId(0x2000_0F00),
        sounds: [(SoundType::from(4), SoundChoices { entries, unknown: 0 })].into_iter().collect(),
        ..SoundTable::default()
    };
    let assets = Patch::default().put(0x2000_0F00, table).blocks().assets().clone();
    let model = assets.model(DataId(0x0200_0001)).unwrap();
    let mut effects = Effects::new(assets);
    let mut counts = [0; 4];
    for _ in 0..2000 {
        effects.cue(
            EntityId(1),
            EffectTables { sounds: Id::new(0x2000_0F00), ..EffectTables::default() },
            Cue::Sound(SoundType::from(4), 1.0),
        );
        effects.advance(0.0, |_| {
            Some(PosedObject { model: &model, position: at(0.0, 0.0, 0.0), scale: 1.0, pose: &[], is_watched: true })
        });
        for noise in effects.sound_events().iter() {
            counts[noise.wave.0 as usize] += 1;
        }
    }
    assert!(matches!(counts, [0, 900..1100, 400..600, 0]), "{counts:?}");
}

#[test]
fn ambience_follows_the_ground_around_the_listener() {
    let minute_at = |place: &str| {
        let blocks = sandbox_blocks();
        let mut ambience = Ambience::default();
        let mut sound_events = Vec::new();
        for _ in 0..6000 {
            ambience.advance(blocks.assets(), &place.parse::<Location>().unwrap().position(), 0.1, &mut sound_events)
        }
        let of = |wave| sound_events.iter().filter(move |event| event.wave.0 == wave);
        (of(0x0A00_0046).map(|event| event.volume).sum::<f32>() / 300.0, of(0x0A00_0047).count())
    };
    let (town_wind, town_birds) = minute_at("0xA9B4001B [96 48 94]");
    let (wood_wind, wood_birds) = minute_at("42.1N, 35.6E");
    assert!(
        (0.14..0.165).contains(&town_wind)
            && wood_wind < town_wind - 0.02
            && wood_birds > 2 * town_birds
            && town_birds > 10,
        "{town_wind} {town_birds} {wood_wind} {wood_birds}"
    );
}

#[test]
fn a_runner_has_footsteps_and_a_dungeon_has_no_wind() {
    for (place, has_wind) in [("0xA9B40019 [84 7 94]", true), ("0x01250100 [30 -29 0]", false)] {
        let mut world = Simulation::new(Some(place));
        let player = world.join("ash");
        let mut effects = EffectSystem::new(sandbox_blocks().assets().clone());
        let mut waves = Vec::new();
        for command in [Command::SetCues(true), Command::Move(FORWARD)] {
            world.command(player, command);
        }
        for _ in 0..60 {
            world.step();
            let snapshot = world.players[player].game.render_snapshot().unwrap();
            for event in world.players[player].events.drain(..) {
                if let Event::Cue(guid, cue) = event
                    && guid == snapshot.player
                {
                    effects.cue(guid, cue);
                }
            }
            effects.advance(&snapshot, &snapshot.position, TICK.as_secs_f32());
            waves.extend(effects.sound_events().iter().map(|event| event.wave.0));
        }
        assert_eq!(
            (waves.iter().filter(|wave| **wave == 0x0A00_0037).count(), waves.contains(&0x0A00_0046)),
            (7, has_wind)
        );
    }
}

#[test]
fn a_wave_with_any_header_is_played_or_passed_over() {
    use proptest::prelude::*;
    let field = |usual: u16| prop_oneof![4 => Just(usual), 1 => 0..40_u16, 1 => any::<u16>()];
    acdream_tests::mutation::check(200, &[1, 1, 8000, 0, 16_000, 0, 2, 16, 0].map(field), |header| {
        let wave = Wave {
            id: DataId(WAVE),
            header: Blob(header.into_iter().flat_map(u16::to_le_bytes).collect()),
            data: Blob([0, 0x20].repeat(99)),
        };
        let mut speakers =
            Speakers::<Tape>::open(Patch::default().put(WAVE, wave).blocks().assets().clone(), "100".parse().unwrap())
                .unwrap();
        speakers.play(&noise(1.0, 0.0, 0.0), &at(0.0, 0.0, 0.0));
        prop_assert!(mix(&mut speakers).iter().all(|sample| sample.abs() <= 1.0));
        Ok(())
    });
}

#[test]
fn the_first_number_of_a_tweaked_sound_is_its_probability() {
    let assets = sandbox_blocks().assets().clone();
    let model = assets.model(DataId(0x0200_0001)).unwrap();
    let mut effects = Effects::new(assets);
    // Retail's sound for a new level holds 1, 0 and 1.
    let heard = [[1.0, 0.0], [0.0, 1.0]].map(|[priority, probability]| {
        let hook = HookAction::SoundTweaked { sound_id: Id::new(1), priority, probability, volume: 1.0 };
        effects.cue(EntityId(1), EffectTables::default(), Cue::Hook(hook));
        effects.advance(0.0, |_| {
            Some(PosedObject { model: &model, position: at(0.0, 0.0, 0.0), scale: 1.0, pose: &[], is_watched: true })
        });
        effects.sound_events().len()
    });
    assert_eq!(heard, [1, 0]);
}

#[test]
fn a_bird_calls_from_where_its_ground_is_and_silent_ground_takes_no_share() {
    const WOODS: u8 = 2;
    let patch = Patch::default()
        .change(Region::ID, |region| {
            for (scenery, scene_type) in (0..).zip(&mut region.scene_info.as_mut().unwrap().scene_types) {
                scene_type.stb_index = if scenery == WOODS { 1 } else { u32::MAX };
            }
            for terrain_type in &mut region.terrain_info.terrain_types {
                terrain_type.scene_types = vec![0; 32];
            }
            region.terrain_info.terrain_types[2].scene_types[0] = WOODS.into();
        })
        // The only ground with sounds is 48 m east of the listener.
        .change(LandBlock::id_of(TOWN), |land| land.terrain[6 * 9 + 4] = TerrainWord::new(2, 0, 0));
    let blocks = patch.blocks();
    let listener = at(96.0, 96.0, 0.0);
    let mut ambience = Ambience::default();
    let mut sound_events = Vec::new();
    for _ in 0..1000 {
        ambience.advance(blocks.assets(), &listener, 0.1, &mut sound_events);
    }
    assert!(sound_events.iter().filter(|event| event.source != Source::Ambient).count() > 15);
    for event in sound_events {
        if let Source::AmbientAt(position) = event.source {
            let offset = listener.offset_to(&position);
            assert!((38.0..=58.0).contains(&offset.length()) && offset.y.abs() < offset.x * 0.2, "{offset}");
        } else {
            assert_eq!(event.volume, 0.08, "the wind has all of its volume");
        }
    }
}
