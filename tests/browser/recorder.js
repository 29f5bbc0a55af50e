// Runs before the page's own scripts, and records what they speak, play and vibrate. Web Audio stays real.
// A headless browser has no voices, so each utterance is ended here, at once unless `record.talking` is set.

const record = (window.record = { spoken: [], announced: [], told: [], sources: [], vibrations: [], talking: false });

let speaking;
Object.defineProperty(speechSynthesis, "speaking", { get: () => Boolean(speaking) });
speechSynthesis.cancel = () => (speaking = undefined);
speechSynthesis.speak = (utterance) => {
  speaking = utterance;
  record.spoken.push(utterance.text);
  record.told.push(utterance.text);
  record.rate = utterance.rate;
  record.finish = () => {
    if (speaking === utterance) speaking = undefined;
    utterance.dispatchEvent(new Event("end"));
  };
  if (!record.talking) setTimeout(record.finish);
};

// What a screen reader would be handed: nothing behind a modal dialog.
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (!target.matches?.("[aria-live]") || (document.querySelector("dialog:modal") && !target.closest("dialog:modal")))
      continue;
    for (const { textContent } of addedNodes)
      for (const list of [record.announced, record.told]) list.push(textContent);
  }
}).observe(document, { childList: true, subtree: true });

if (window.withoutMotor) delete Navigator.prototype.vibrate;
else navigator.vibrate = (pattern) => record.vibrations.push(pattern);

function watch(prototype, method, note) {
  const real = prototype[method];
  prototype[method] = function (...given) {
    note(this, ...given);
    return real.apply(this, given);
  };
}

watch(AudioNode.prototype, "connect", (node, next) => {
  node.next = next;
  next.previous = node;
});
for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
  watch(prototype, "start", (source, when) => {
    Object.assign(source, { when, first: source.frequency?.value });
    record.sources.push(source);
  });
  watch(prototype, "stop", (source) => (source.stopped = true));
}
watch(AudioParam.prototype, "setTargetAtTime", (parameter, value) => (parameter.aim = value));
watch(AudioParam.prototype, "exponentialRampToValueAtTime", (parameter, value) => (parameter.ramps ??= []).push(value));

// Each parameter is taken at the value that it is easing towards.
const aimOf = (parameter) => parameter && (parameter.aim ?? parameter.value);

function sounds(sources) {
  return sources.flatMap((source) => {
    const sound = { wave: source.type ?? "noise", hertz: aimOf(source.frequency), gain: 1, pan: 0, pulses: 0 };
    let node = source;
    for (; node.next instanceof AudioNode; node = node.next) {
      sound.gain *= node instanceof GainNode ? aimOf(node.gain) : 1;
      sound.pan += aimOf(node.pan) ?? 0;
      sound.pulses ||= aimOf(node.gain?.previous?.previous.frequency) ?? 0;
    }
    const more = { first: source.first, glide: source.frequency?.ramps ?? [] };
    return node === source.context.destination ? [{ ...sound, ...more }] : [];
  });
}

// What sounds now, until it is stopped.
record.tones = () => sounds(record.sources.filter(({ stopped, context }) => !stopped && context.state === "running"));
// What was put on the audio clock: cues, notes and whole series.
record.played = () => sounds(record.sources.filter(({ when }) => when !== undefined));
