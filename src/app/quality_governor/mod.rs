//! Sheds what is only for show before a frame is late, and restores it when there is room.
//!
//! `costs` says what each kind of detail saves each processor, and so in which order they go. A
//! `gauge` for each processor scales that table to the machine. A load is a share of a refresh.

pub mod costs;
mod gauge;
#[cfg(test)]
mod tests;

use crate::app::timing::FrameTiming;
use crate::base::maths::{FastMinMax, TICKS_PER_SECOND};
use crate::render::Detail;
use crate::render::boids::DEFAULT_FISH;
use costs::DetailKind::{self, Blur, ExtraFish, Fill, Particles, Scenery, School};
use costs::{Processor, Shares};
use gauge::LoadGauge;

/// Over this load, detail is shed. What is left is headroom for the next blast.
const HIGH: f32 = 0.88;
/// Under this a processor is calm, and detail may be restored. Between the two nothing moves.
const LOW: f32 = 0.76;
/// Extra fish are not worth the risk of a late frame, so they keep this much farther from one.
const EXTRA_FISH_MARGIN: f32 = 0.05;
/// Depth of field can't go by halves, so it stays until the load has been this high for so many
/// frames.
const BLUR_LIMIT: (f32, u32) = (0.95, 20);
/// How long a processor must be calm before anything is restored. The wait is four times as long
/// whenever something restored has had to go again, up to the second figure.
const PATIENCE_FRAMES: [u32; 2] = [TICKS_PER_SECOND, 32 * TICKS_PER_SECOND];
/// A share falls all the way in half a second, and rises in one. Particles fall faster, since those
/// in the water live on, and fish return over four seconds.
const FALL: f32 = 1.0 / 30.0;
const PARTICLE_FALL: f32 = 1.0 / 12.0;
const RISE: f32 = 1.0 / 60.0;
const FISH_RISE: f32 = 1.0 / 240.0;
/// The share of the default fish count that is never shed.
const MIN_FISH_SHARE: f32 = 0.125;
/// How quickly the count of fish that the second core steers follows each frame's.
const BESIDE_RATE: f32 = 0.1;
/// On a thread that both processors share, the school is kept while a frame fits in so many refreshes.
const SHARED_THREAD_REFRESHES: u32 = 2;

/// Chooses the level of detail from frame times. Its arrays are for each [`Processor`].
#[derive(Clone, Debug)]
pub struct Governor {
    shares: Shares,
    /// Whether depth of field is on or fading in.
    wants_blur: bool,
    max_fish: usize,
    fish_beside: f32,
    orders: [[DetailKind; DetailKind::ALL.len()]; 2],
    recent: RecentFrames,
    patience_frames: u32,
    /// Whether the last change was to restore something.
    has_restored: bool,
    /// Whether any of the fish that are missing went for the GPU's sake.
    has_gpu_shed_fish: bool,
    /// As the last frame's [`FrameTiming::shares_thread`].
    shares_thread: bool,
}

/// What is known of the frames since the last that said nothing of what play costs.
#[derive(Clone, Debug, Default)]
struct RecentFrames {
    gauges: [LoadGauge; 2],
    calm_frames: [u32; 2],
    /// For how long the GPU has been over [`BLUR_LIMIT`] by more than anything cheaper can save.
    strained_frames: u32,
    /// A bit for each of the last frames, set if it was late.
    late_bits: u8,
}

impl Default for Governor {
    fn default() -> Self {
        Self {
            shares: Shares::USUAL,
            wants_blur: true,
            max_fish: 0,
            fish_beside: 0.0,
            orders: Processor::BOTH.map(DetailKind::shedding_order),
            recent: RecentFrames::default(),
            patience_frames: PATIENCE_FRAMES[0],
            has_restored: false,
            has_gpu_shed_fish: false,
            shares_thread: false,
        }
    }
}

impl Governor {
    /// Starts a scene that has `max_fish` loaded. What was shed stays shed. Fish beyond the default
    /// count must be earned afresh, unless it `starts_full`.
    pub fn begin_scene(&mut self, max_fish: usize, starts_full: bool) {
        self.max_fish = max_fish;
        let has_extra = starts_full && max_fish > DEFAULT_FISH && self.shares.of(School) == 1.0;
        self.shares = self.shares.with(ExtraFish, has_extra.into());
        self.patience_frames = PATIENCE_FRAMES[0];
        self.has_restored = false;
        self.reset_gauges();
    }

    /// Forgets the last frames. Call it for a frame that says nothing of what play costs.
    pub fn reset_gauges(&mut self) {
        self.recent = RecentFrames::default();
    }

    /// Takes in a frame of play, in which so many fish swam.
    pub fn update(&mut self, timing: &FrameTiming, fish: usize) {
        if timing.is_interrupted() {
            return self.reset_gauges();
        }
        self.measure(timing, fish as f32);
        if self.recent.gauges.iter().all(LoadGauge::is_ready) {
            let before = self.shares;
            for processor in Processor::BOTH {
                self.shed_for(processor, before);
            }
            if self.shares == before {
                self.restore();
            }
        }
        self.fade_blur();
    }

    pub fn detail(&self) -> Detail {
        Detail {
            fish: (self.fish(&self.shares) + 0.5) as usize,
            particles: self.shares.of(Particles),
            fill: self.shares.of(Fill),
            scenery: self.shares.of(Scenery),
            depth_of_field: self.shares.of(Blur),
        }
    }

    fn fish(&self, shares: &Shares) -> f32 {
        let usual = self.max_fish.min(DEFAULT_FISH);
        let shed = (1.0 - MIN_FISH_SHARE) * (1.0 - shares.of(School));
        usual as f32 * (1.0 - shed) + (self.max_fish - usual) as f32 * shares.of(ExtraFish)
    }

    /// What the table gives for a frame with these shares, once the fish have faded in or out.
    #[inline(never)]
    fn table_ms(&self, processor: Processor, shares: &Shares) -> f32 {
        shares.frame_ms(processor, self.fish(shares), self.fish_beside)
    }

    fn load(&self, processor: Processor, shares: &Shares) -> f32 {
        self.recent.gauges[processor as usize].load(self.table_ms(processor, shares))
    }

    fn measure(&mut self, timing: &FrameTiming, fish: f32) {
        self.fish_beside += (fish * timing.school_share - self.fish_beside) * BESIDE_RATE;
        self.shares_thread = timing.shares_thread;
        let mut is_late = timing.is_late();
        let gpu_ms = timing.gpu_period_ms();
        let mut cpu_ms = timing.cpu_ms();
        if timing.shares_thread {
            // There, what is shed for the CPU shortens the whole frame, and fish are dear to draw too.
            cpu_ms = cpu_ms.at_least(gpu_ms / SHARED_THREAD_REFRESHES as f32);
            is_late = timing.refreshes > SHARED_THREAD_REFRESHES;
        }
        self.recent.late_bits = self.recent.late_bits << 1 | u8::from(is_late);
        // Frames that are late for no measured reason also stop detail being restored.
        let are_late = self.recent.late_bits.count_ones() > 1;
        for (processor, ms) in [(Processor::Cpu, cpu_ms), (Processor::Gpu, gpu_ms)] {
            let table_ms = self.shares.frame_ms(processor, fish, self.fish_beside);
            self.recent.gauges[processor as usize].add(ms, table_ms);
            let is_calm = !are_late && self.load(processor, &self.shares) < LOW;
            let calm_frames = &mut self.recent.calm_frames[processor as usize];
            *calm_frames = calm_frames.saturating_add(1) * u32::from(is_calm);
        }
        let bare = (self.shares)
            .with(ExtraFish, 0.0)
            .with(Fill, 0.0)
            .with(Scenery, 0.0);
        let is_strained = self.load(Processor::Gpu, &bare) > BLUR_LIMIT.0;
        let strained_frames = &mut self.recent.strained_frames;
        *strained_frames = strained_frames.saturating_add(1) * u32::from(is_strained);
    }

    /// Lowers as many kinds as it takes to make room, from the shares that the frame began with.
    /// Depth of field and the school wait until all before them have gone, in case that is enough.
    fn shed_for(&mut self, processor: Processor, before: Shares) {
        let mut left = before;
        for kind in self.orders[processor as usize] {
            if before.of(kind) == 0.0 || !kind.is_worth_shedding_for(processor) {
                continue;
            }
            let gauge = &self.recent.gauges[processor as usize];
            let load = gauge.coming_load(self.table_ms(processor, &left));
            let is_next = left == before;
            left = left.with(kind, 0.0);
            let must_go = match kind {
                ExtraFish => load > HIGH - EXTRA_FISH_MARGIN,
                Particles | Fill | Scenery => load > HIGH,
                Blur => is_next && self.recent.strained_frames > BLUR_LIMIT.1,
                // On a shared thread, the end of the blur may be enough.
                School if self.shares_thread && before.of(Blur) > 0.0 => false,
                // Fish cost the GPU little, so they stay if frames would be late without them too.
                School => {
                    let would_help =
                        processor == Processor::Cpu || self.load(processor, &left) < 1.0;
                    is_next && load > HIGH && would_help
                }
            };
            if !must_go {
                return;
            }
            self.has_gpu_shed_fish |= (processor, kind) == (Processor::Gpu, School);
            if kind == Blur {
                self.wants_blur = false;
            } else {
                let fall = if kind == Particles {
                    PARTICLE_FALL
                } else {
                    FALL
                };
                self.shares = (self.shares).with(kind, (before.of(kind) - fall).at_least(0.0));
            }
            if std::mem::take(&mut self.has_restored) {
                self.patience_frames = (self.patience_frames * 4).min(PATIENCE_FRAMES[1]);
            }
        }
    }

    /// Raises the most missed of the kinds that there is room for.
    fn restore(&mut self) {
        let shares = self.shares;
        for kind in DetailKind::ALL {
            let (is_due, rise) = match kind {
                School => (shares.of(kind) < 1.0, FISH_RISE),
                // Only with what went before it back, so that there is still detail to shed in a busy moment.
                Blur => {
                    let is_rest_back = [Fill, Scenery].iter().all(|&it| shares.of(it) == 1.0);
                    (is_rest_back && shares.of(kind) == 0.0, 0.0)
                }
                Particles | Fill | Scenery => (shares.of(kind) < 1.0, RISE),
                ExtraFish => {
                    let is_whole = shares.with(kind, 0.0) == Shares::USUAL;
                    let are_more = self.max_fish > DEFAULT_FISH && shares.of(kind) < 1.0;
                    (is_whole && are_more, FISH_RISE)
                }
            };
            if is_due && Processor::BOTH.iter().all(|&it| self.has_room(it, kind)) {
                self.wants_blur |= kind == Blur;
                self.shares = shares.with(kind, (shares.of(kind) + rise).at_most(1.0));
                self.has_restored = true;
                self.has_gpu_shed_fish &= self.shares.of(School) < 1.0;
                return;
            }
        }
    }

    fn has_room(&self, processor: Processor, kind: DetailKind) -> bool {
        // A busy GPU makes room for the school by shedding something else.
        let was_shed_for_cpu =
            (processor, kind) == (Processor::Gpu, School) && !self.has_gpu_shed_fish;
        if was_shed_for_cpu || !kind.is_worth_shedding_for(processor) {
            return true;
        }
        let gauge = &self.recent.gauges[processor as usize];
        self.recent.calm_frames[processor as usize] >= self.patience_frames
            && match kind {
                Blur => self.load(processor, &self.shares.with(Blur, 1.0)) < HIGH,
                ExtraFish => {
                    let peak = gauge.peak_load(self.table_ms(processor, &self.shares));
                    peak < LOW - EXTRA_FISH_MARGIN
                }
                School | Particles | Fill | Scenery => true,
            }
    }

    fn fade_blur(&mut self) {
        let before = self.shares.of(Blur);
        let step = if self.wants_blur { RISE } else { -FALL };
        let share = (before + step).clamp(0.0, 1.0);
        self.shares = self.shares.with(Blur, share);
        // Its whole cost comes or goes at once, and the table may have that wrong.
        if (before == 0.0) != (share == 0.0) {
            self.reset_gauges();
        }
    }
}
