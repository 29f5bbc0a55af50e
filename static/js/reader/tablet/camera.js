/** The live camera: it speaks advice on small frames, and takes the picture when the chart is whole and sharp. */

import { find, make, onFiles, part } from "../../shared/dom.js";
import { sleep } from "../../shared/turns.js";
import { sound } from "../audio/sound.js";
import { makeControlsSpeak } from "../page/speaking-controls.js";
import { words } from "../words.js";
import { Adviser } from "./advice.js";

// The browser gives the nearest size that the camera has.
const BEST = { video: { facingMode: { ideal: "environment" }, width: { ideal: 4032 }, height: { ideal: 3024 } } };
const FRAME = { side: 640, quality: 0.7 };
const PHOTO = { side: Infinity, quality: 0.92 };
// In milliseconds: the least from one frame to the next, the most for an answer, and the most without any advice.
const FRAME_MS = 150;
const ANSWER_MS = 10_000;
const UNGUIDED_MS = 6000;
// One sharp frame may be luck.
const STEADY_FRAMES = 2;

export class Camera {
  #dialog = find("#camera", HTMLDialogElement);
  #video = find("#camera video", HTMLVideoElement);
  #ownCamera = find("#own-camera", HTMLInputElement);
  #live = Boolean(navigator.mediaDevices?.getUserMedia);
  #starting = false;
  /** @type {MediaStream | undefined} */
  #stream;
  /** @type {Promise<unknown>} The frame that is on its way. It may outlast the aiming that sent it. */
  #inFlight = Promise.resolve();
  #socket;
  #speech;
  #use;

  /**
   * @param {ReturnType<typeof import("../../shared/live.js").follow>["socket"]} socket
   * @param {import("../audio/speech.js").Speech} speech
   * @param {(photo: File) => void} use
   */
  constructor(socket, speech, use) {
    this.#socket = socket;
    this.#speech = speech;
    this.#use = use;
    makeControlsSpeak(part(".bar", this.#dialog), speech);
    onFiles(this.#ownCamera, ([file]) => use(file));
    part("#shutter").addEventListener("click", () => this.#shoot());
    part("#cancel").addEventListener("click", () => this.#dialog.close());
    document.addEventListener("visibilitychange", () => document.hidden && this.#dialog.close());
    this.#dialog.addEventListener("close", () => {
      if (this.#stream) speech.say(words.camera.closed);
      this.#stop();
    });
  }

  /** Must be called from a click or a key. */
  async open() {
    sound();
    if (!this.#live) return this.#useOwnCamera("");
    if (this.#starting || this.#stream) return;
    this.#starting = true;
    try {
      this.#video.srcObject = this.#stream = await navigator.mediaDevices.getUserMedia(BEST);
      this.#dialog.showModal();
      await this.#video.play();
    } catch {
      // Cancelling while the picture starts is no fault of the camera's.
      if (this.#video.srcObject && !this.#dialog.open) return;
      this.#stop();
      this.#dialog.close();
      this.#live = false;
      return this.#useOwnCamera(words.camera.refused);
    } finally {
      this.#starting = false;
    }
    this.#stream?.getVideoTracks()[0].addEventListener("ended", () => this.#dialog.close());
    this.#speech.hush();
    this.#speech.say(words.camera.started, { firm: true });
    if (this.#stream) await this.#aim(this.#stream);
  }

  /** @param {string} why */
  #useOwnCamera(why) {
    const advice = [why, this.#speech.selfVoicing && words.camera.needsScreenReader].filter(Boolean).join(" ");
    if (advice) this.#speech.say(advice, { firm: true });
    this.#ownCamera.click();
  }

  /** @param {MediaStream} stream */
  async #aim(stream) {
    const adviser = new Adviser();
    let [steady, told, advised] = [0, 0, this.#socket.connected ? performance.now() : -Infinity];
    await this.#inFlight;
    while (this.#stream === stream) {
      const pause = sleep(FRAME_MS);
      const { advice, capture } = await (this.#inFlight = this.#ask());
      if (this.#stream !== stream) return;
      steady = capture ? steady + 1 : 0;
      if (steady >= STEADY_FRAMES) return this.#shoot();
      const now = performance.now();
      // The first advice waits for the opening words. Any other is of now, and cuts in.
      if (advice && adviser.worthSaying(advice, now)) this.#speech.say(advice, { wait: !told++ });
      if (advice) advised = now;
      if (now - advised > UNGUIDED_MS) {
        advised = Infinity;
        this.#speech.say(words.camera.unguided, { wait: true });
      }
      await pause;
    }
  }

  /** @returns {Promise<{advice?: string, capture?: boolean}>} */
  async #ask() {
    const jpeg = await (await this.#still(FRAME))?.arrayBuffer();
    // With no connection, Socket.IO would keep the frame and send it when it is stale.
    if (!jpeg || !this.#socket.connected) return {};
    return this.#socket
      .timeout(ANSWER_MS)
      .emitWithAck("aim", { jpeg })
      .catch(() => ({}));
  }

  /** It is a frame of the video, so that it shows just what was aimed at. */
  async #shoot() {
    if (!this.#stream || !this.#video.videoWidth) return;
    // First, since copying so large a frame holds the page up for a moment.
    sound().cue("news");
    const photo = this.#still(PHOTO);
    this.#stop();
    this.#dialog.close();
    this.#speech.hush();
    this.#speech.say(words.camera.taken, { wait: true });
    this.#use(new File([(await photo) ?? ""], "photo.jpg", { type: "image/jpeg" }));
  }

  /**
   * @param {{side: number, quality: number}} kind
   * @returns {Promise<Blob | null>}
   */
  #still({ side, quality }) {
    const { videoWidth, videoHeight } = this.#video;
    const scale = Math.min(1, side / Math.max(videoWidth, videoHeight));
    const [width, height] = [videoWidth, videoHeight].map((length) => Math.round(length * scale));
    const canvas = make("canvas", { width, height });
    const pen = canvas.getContext("2d");
    if (pen) Object.assign(pen, { imageSmoothingQuality: "high" }).drawImage(this.#video, 0, 0, width, height);
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
  }

  #stop() {
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = undefined;
  }
}
