/** Everything that is played, through Web Audio. No other module makes an audio node. */

import { settings } from "../settings.js";
import { CUES } from "./cues.js";

/**
 * @typedef {import("../explore/figure.js").Feel} Feel
 * @typedef {{time: number, level: number, pan: number, joined?: boolean, cue?: import("./cues.js").CueName}} Note
 * @typedef {{wave: string, hertz: number, pan: number, wobble?: string, start?: number, output?: AudioNode}} Recipe
 */

/** @type {Record<string, number>} Waves that are rich in overtones sound louder, and are turned down to match. */
const LOUDNESS = { sine: 1, triangle: 1, square: 0.35, sawtooth: 0.45 };
// Leaves room for several fingers, and for speech above them.
const MASTER_GAIN = 0.3;
// A sum of sounds up to this many times full scale is bent smoothly to fit. A compressor would add 6 ms of delay.
const HEADROOM = 4;
// The time constant of every change, and the rise of every note. A sudden one would be heard as a click.
const EASE_SECONDS = 0.008;
const WOBBLE_HERTZ = 7;
/** @type {Record<string, number>} How far the loudness swings. */
const DEPTHS = { tremolo: 0.4, pulse: 0.5 };
const VIBRATO_CENTS = 30;
const CUE_VOLUME = 0.6;
const BUZZ = { wave: "sawtooth", hertz: 70, volume: 0.25 };
// Above and below lie outside the data's usual range. It pulses at `slowest` far away, and at `fastest` on arrival.
const GUIDE = { hertz: { above: 1400, level: 500, below: 160 }, slowest: 2.5, fastest: 13, volume: 0.45, ducked: 0.12 };
const HISS = { lowest: 900, highest: 5000, volume: 1.2 };

/** @param {number} level from 0 to 1, even in semitones */
function pitchOf(level) {
  const [lowest, highest] = settings.pitch.split(" ").map(Number);
  return lowest * (highest / lowest) ** level;
}

/** @param {number} pan */
const heard = (pan) => (settings.mono ? 0 : pan);

export class Sound {
  #context;
  #output;
  #noise;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#context = context;
    const curve = Float32Array.from({ length: 2049 }, (_, i) => 0.98 * Math.tanh(HEADROOM * (i / 1024 - 1)));
    this.#output = new GainNode(context, { gain: MASTER_GAIN / HEADROOM });
    this.#output.connect(new WaveShaperNode(context, { curve })).connect(context.destination);
    // The first oscillator of each wave is slow to make, so it is not left for a finger to wait on.
    for (const type of Object.keys(LOUDNESS))
      new OscillatorNode(context, { type: /** @type {OscillatorType} */ (type) });
    const { sampleRate } = context;
    this.#noise = new AudioBuffer({ length: sampleRate, sampleRate });
    this.#noise.copyToChannel(
      Float32Array.from({ length: sampleRate }, () => 2 * Math.random() - 1),
      0,
    );
  }

  /**
   * A series' voice, until it is stopped.
   * @param {Feel} feel
   * @param {number} level
   * @param {number} pan
   */
  hold({ voice, volume }, level, pan) {
    const [wave, wobble] = voice.split("-");
    const tone = this.#tone({ wave, wobble, hertz: pitchOf(level), pan });
    this.#ease(tone.gain, volume * LOUDNESS[wave]);
    return {
      move: (/** @type {number} */ level, /** @type {number} */ pan) => {
        this.#ease(tone.frequency, pitchOf(level));
        this.#ease(tone.pan, heard(pan));
      },
      stop: tone.stop,
    };
  }

  /** Pulses that lead a finger to the data. */
  guide() {
    const tone = this.#tone({ wave: "triangle", wobble: "pulse", hertz: GUIDE.hertz.level, pan: 0 });
    return {
      /** @type {(way: keyof typeof GUIDE.hertz, nearness: number, pan: number) => void} nearness is from 0 to 1 */
      lead: (way, nearness, pan) => {
        this.#ease(tone.frequency, GUIDE.hertz[way]);
        this.#ease(tone.rate, GUIDE.slowest * (GUIDE.fastest / GUIDE.slowest) ** nearness);
        this.#ease(tone.pan, heard(pan));
        this.#ease(tone.gain, GUIDE.volume);
      },
      duck: () => this.#ease(tone.gain, GUIDE.ducked),
      stop: tone.stop,
    };
  }

  /** A hiss that grows louder and brighter with the density of a scatter. */
  hiss() {
    const context = this.#context;
    const source = new AudioBufferSourceNode(context, { buffer: this.#noise, loop: true });
    const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: HISS.lowest });
    const { gain, pan, stop } = this.#outlet(source.connect(filter), [source], { pan: 0 });
    return {
      move: (/** @type {number} */ density, /** @type {number} */ to) => {
        this.#ease(filter.frequency, HISS.lowest * (HISS.highest / HISS.lowest) ** density);
        this.#ease(gain, HISS.volume * density);
        this.#ease(pan, heard(to));
      },
      stop,
    };
  }

  /** Stands in for a motor. */
  buzz() {
    const { gain, stop } = this.#tone({ ...BUZZ, pan: 0 });
    this.#ease(gain, BUZZ.volume * LOUDNESS[BUZZ.wave]);
    return { stop };
  }

  /**
   * @param {import("./cues.js").CueName} name
   * @param {{pan?: number, volume?: number, start?: number, output?: AudioNode}} manner
   */
  cue(name, { pan = 0, volume = CUE_VOLUME, start = this.#soon, output } = {}) {
    const { wave, hertz, seconds, times } = CUES[name];
    const tone = this.#tone({ wave, hertz: hertz[0], pan, start, output });
    for (let time = 0; time < times; time++) {
      const from = start + time * seconds;
      tone.frequency
        .setValueAtTime(hertz[0], from)
        .exponentialRampToValueAtTime(hertz[hertz.length - 1], from + seconds);
      tone.gain.setValueAtTime(0, from).linearRampToValueAtTime(volume * LOUDNESS[wave], from + EASE_SECONDS);
      tone.gain.linearRampToValueAtTime(0, from + seconds);
    }
    tone.end(start + times * seconds);
  }

  /**
   * Plays notes on the audio clock, gliding through those that are joined.
   * @param {Feel} feel
   * @param {Note[]} notes in order, with times in seconds from now
   * @param {number} shortest how long a note on its own lasts
   */
  perform({ voice, volume }, notes, shortest) {
    const now = this.#soon;
    const [wave, wobble] = voice.split("-");
    const output = new GainNode(this.#context);
    output.connect(this.#output);
    let first = 0;
    notes.forEach(({ time, pan, joined, cue }, index) => {
      if (cue) this.cue(cue, { pan, start: now + time, output });
      if (joined && notes[index + 1]) return;
      const run = notes.slice(first, index + 1);
      first = index + 1;
      const start = now + run[0].time;
      const tone = this.#tone({ wave, wobble, hertz: pitchOf(run[0].level), pan: run[0].pan, start, output });
      tone.frequency.setValueAtTime(pitchOf(run[0].level), start);
      tone.pan.setValueAtTime(heard(run[0].pan), start);
      for (const note of run.slice(1)) {
        tone.frequency.exponentialRampToValueAtTime(pitchOf(note.level), now + note.time);
        tone.pan.linearRampToValueAtTime(heard(note.pan), now + note.time);
      }
      const end = Math.max(now + time, start + shortest);
      tone.gain.setTargetAtTime(volume * LOUDNESS[wave], start, EASE_SECONDS).setTargetAtTime(0, end, EASE_SECONDS);
      tone.end(end + 10 * EASE_SECONDS);
    });
    return { stop: () => this.#ease(output.gain, 0) };
  }

  /** A rise that began now would be partly past by the time that it is rendered, and so click. */
  get #soon() {
    return this.#context.currentTime + EASE_SECONDS;
  }

  /**
   * An oscillator that is silent until its gain is raised.
   * @param {Recipe} recipe
   */
  #tone({ wave, hertz, wobble, ...manner }) {
    const context = this.#context;
    const carrier = new OscillatorNode(context, { type: /** @type {OscillatorType} */ (wave), frequency: hertz });
    if (!wobble)
      return { frequency: carrier.frequency, rate: carrier.frequency, ...this.#outlet(carrier, [carrier], manner) };
    const depth = DEPTHS[wobble] ?? 0;
    const swing = new GainNode(context, { gain: 1 - depth });
    const slow = new OscillatorNode(context, { frequency: WOBBLE_HERTZ });
    slow.connect(new GainNode(context, { gain: depth || VIBRATO_CENTS })).connect(depth ? swing.gain : carrier.detune);
    return {
      frequency: carrier.frequency,
      rate: slow.frequency,
      ...this.#outlet(carrier.connect(swing), [carrier, slow], manner),
    };
  }

  /**
   * Starts the sources, behind a closed gain and a panner.
   * @param {AudioNode} signal
   * @param {AudioScheduledSourceNode[]} sources
   * @param {{pan: number, start?: number, output?: AudioNode}} manner
   */
  #outlet(signal, sources, { pan, start, output = this.#output }) {
    const envelope = new GainNode(this.#context, { gain: 0 });
    const panner = new StereoPannerNode(this.#context, { pan: heard(pan) });
    signal.connect(envelope).connect(panner).connect(output);
    for (const source of sources) source.start(start);
    const end = (/** @type {number} */ time) => sources.forEach((source) => source.stop(time));
    const stop = () => {
      this.#ease(envelope.gain, 0);
      end(this.#context.currentTime + 10 * EASE_SECONDS);
    };
    return { gain: envelope.gain, pan: panner.pan, end, stop };
  }

  /**
   * @param {AudioParam} parameter
   * @param {number} value
   */
  #ease(parameter, value) {
    parameter.setTargetAtTime(value, this.#context.currentTime, EASE_SECONDS);
  }
}

/** @type {Sound | undefined} */
let started;

/** The page's sound. The first call should come from a click or a key: a browser starts no audio by itself. */
export function sound() {
  if (started) return started;
  // Without this, an iPad's silent switch mutes Web Audio.
  if ("audioSession" in navigator) /** @type {{type: string}} */ (navigator.audioSession).type = "playback";
  const context = new AudioContext();
  // Sleep or a call leaves the audio interrupted.
  for (const name of ["visibilitychange", "pointerup", "click", "keydown"]) {
    document.addEventListener(name, () => context.state === "running" || context.resume(), { capture: true });
  }
  return (started = new Sound(context));
}

/** The sound, if the reader has started it. News must not start it: it would be heard at the next touch. */
export const soundIfStarted = () => started;
