/** Tones and clicks through Web Audio. The rest of the client knows only the `Sound` interface. */

/**
 * @typedef {object} Tone
 * @property {(hertz: number, pan: number) => void} move
 * @property {() => void} stop
 *
 * @typedef {object} Sound
 * @property {(voice: string, volume: number, hertz: number, pan: number) => Tone} hold sounds until it is stopped
 * @property {(volume: number, pan: number) => void} click
 */

/** @type {Record<string, number>} Waves that are rich in overtones sound louder, and are turned down to match. */
const LOUDNESS = { sine: 1, triangle: 1, square: 0.35, sawtooth: 0.45 };
// Leaves room for several fingers, and for speech above them.
const MASTER_GAIN = 0.3;
// The time constant of every change. A sudden one would be heard as a click.
const EASE_SECONDS = 0.008;
const EFFECT_HERTZ = 7;
const TREMOLO_DEPTH = 0.4;
const VIBRATO_CENTS = 30;
const CLICK_SECONDS = 0.03;

/** @implements {Sound} */
export class WebAudioSound {
  #context;
  #output;
  #noise;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#context = context;
    this.#output = new GainNode(context, { gain: MASTER_GAIN });
    this.#output.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    const { sampleRate } = context;
    const length = Math.round(sampleRate * CLICK_SECONDS);
    this.#noise = new AudioBuffer({ length, sampleRate });
    this.#noise.copyToChannel(Float32Array.from({ length }, (_, i) => (2 * Math.random() - 1) * (1 - i / length) ** 2), 0);
  }

  /** @type {Sound["hold"]} */
  hold(voice, volume, hertz, pan) {
    const context = this.#context;
    const [wave, effect] = voice.split("-");
    const carrier = new OscillatorNode(context, { type: /** @type {OscillatorType} */ (wave), frequency: hertz });
    const pulse = new GainNode(context, { gain: effect === "tremolo" ? 1 - TREMOLO_DEPTH : 1 });
    const envelope = new GainNode(context, { gain: 0 });
    const panner = new StereoPannerNode(context, { pan });
    carrier.connect(pulse).connect(envelope).connect(panner).connect(this.#output);

    const sources = [carrier];
    if (effect) {
      const [target, gain] = effect === "tremolo" ? [pulse.gain, TREMOLO_DEPTH] : [carrier.detune, VIBRATO_CENTS];
      const wobble = new OscillatorNode(context, { frequency: EFFECT_HERTZ });
      wobble.connect(new GainNode(context, { gain })).connect(target);
      sources.push(wobble);
    }
    for (const source of sources) source.start();
    this.#ease(envelope.gain, volume * LOUDNESS[wave]);

    return {
      move: (hertz, pan) => {
        this.#ease(carrier.frequency, hertz);
        this.#ease(panner.pan, pan);
      },
      stop: () => {
        this.#ease(envelope.gain, 0);
        for (const source of sources) source.stop(context.currentTime + 10 * EASE_SECONDS);
      },
    };
  }

  /** @type {Sound["click"]} */
  click(gain, pan) {
    const context = this.#context;
    const source = new AudioBufferSourceNode(context, { buffer: this.#noise });
    source.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan })).connect(this.#output);
    source.start();
  }

  /**
   * @param {AudioParam} parameter
   * @param {number} value
   */
  #ease(parameter, value) {
    parameter.setTargetAtTime(value, this.#context.currentTime, EASE_SECONDS);
  }
}

/** Must be called from a click: a browser starts no audio by itself. */
export function startSound() {
  // Without this, an iPad's silent switch mutes Web Audio.
  if ("audioSession" in navigator) /** @type {{type: string}} */ (navigator.audioSession).type = "playback";
  const context = new AudioContext();
  // Sleep or a call leaves the audio interrupted.
  for (const name of ["visibilitychange", "pointerup"]) document.addEventListener(name, () => context.resume());
  return new WebAudioSound(context);
}
