// Runs before the page's own scripts, and records what they speak, play and vibrate. Web Audio stays real.
// A headless browser has no voices, so each utterance is ended here, at once unless `record.talking` is set.

const record = (window.record = { spoken: [], oscillators: [], clicks: 0, vibrations: [], talking: false });

speechSynthesis.speak = (utterance) => {
  record.spoken.push(utterance.text);
  record.finish = () => utterance.dispatchEvent(new Event("end"));
  if (!record.talking) setTimeout(record.finish);
};

if (window.withoutMotor) delete Navigator.prototype.vibrate;
else navigator.vibrate = (pattern) => record.vibrations.push(pattern);

const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (next) {
  this.next = next;
  return connect.call(this, next);
};

const { start, stop } = AudioScheduledSourceNode.prototype;
OscillatorNode.prototype.start = function () {
  record.oscillators.push(this);
  start.call(this);
};
OscillatorNode.prototype.stop = function (when) {
  record.oscillators.splice(record.oscillators.indexOf(this) >>> 0, 1);
  stop.call(this, when);
};

const startBuffer = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  record.clicks += 1;
  startBuffer.call(this);
};

// The tones that reach the loudspeaker now.
record.tones = () =>
  record.oscillators.flatMap((oscillator) => {
    const tone = { wave: oscillator.type, hertz: oscillator.frequency.value, gain: 1, pan: 0 };
    let node = oscillator;
    for (; node.next; node = node.next) {
      tone.gain *= node.gain?.value ?? 1;
      tone.pan += node.pan?.value ?? 0;
    }
    return node === oscillator.context.destination && oscillator.context.state === "running" ? [tone] : [];
  });
