// browser.mjs CHROMIUM NAME...: compares the sheet NAME.json with NAME-N.png and NAME-N.gif.
/* global Phaser */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, ...names] = process.argv.slice(2);

// Runs in the page. A picture is its opaque pixels, measured from the first of the animation.
function defineReaders() {
  function describe(frames) {
    let first;
    return frames.map(({ pixels: { data, width }, duration }) => {
      const picture = [];
      for (let at = 0; at < data.length / 4; at++) {
        if (!data[4 * at + 3]) continue;
        const [x, y] = [at % width, Math.floor(at / width)];
        first ??= { x, y };
        picture.push(x - first.x, y - first.y, ...data.subarray(4 * at, 4 * at + 3));
      }
      return { picture: picture.join(), duration };
    });
  }

  window.readMovie = async (bytes, type) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
    await decoder.tracks.ready;
    const track = decoder.tracks.selectedTrack;
    const frames = [];
    for (let frameIndex = 0; frameIndex < track.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const size = [image.displayWidth, image.displayHeight];
      const context = new OffscreenCanvas(...size).getContext("2d");
      context.drawImage(image, 0, 0);
      frames.push({ pixels: context.getImageData(0, 0, ...size), duration: image.duration / 1000 });
      image.close();
    }
    return { frames: describe(frames), loops: track.repetitionCount === Infinity };
  };

  function playAll(scene, name) {
    const sprite = scene.add.sprite(256, 256, name);
    return scene.anims.createFromAseprite(name).map((animation) => {
      sprite.play(animation.key);
      const frames = animation.frames.map((frame) => {
        sprite.anims.setCurrentFrame(frame);
        scene.renderer.preRender();
        scene.game.scene.render(scene.renderer);
        const pixels = scene.game.context.getImageData(0, 0, 512, 512);
        return { pixels, duration: frame.duration };
      });
      return describe(frames);
    });
  }

  window.readSheet = (name) =>
    new Promise((resolve) => {
      const scene = {
        preload() {
          this.load.aseprite(name, `${name}.png`, `${name}.json`);
        },
        create() {
          this.game.events.once("postrender", () => resolve(playAll(this, name)));
        },
      };
      const render = { transparent: true, antialias: false, roundPixels: false };
      const audio = { noAudio: true };
      new Phaser.Game({ type: Phaser.CANVAS, width: 512, height: 512, render, audio, scene });
    });
}

const lengthOf = (frames) => frames.reduce((sum, frame) => sum + frame.duration, 0);

function shownAt(frames, time) {
  return frames.find((frame) => (time -= frame.duration) < 0).picture;
}

// `slack` is how far a frame's ends may lie from the exact ones, in milliseconds.
function assertPlaysAlike(what, frames, exact, slack) {
  assert(Math.abs(lengthOf(frames) - lengthOf(exact)) <= slack, `${what} has another length`);
  let start = 0;
  for (const { picture, duration } of exact) {
    if (duration > 2 * slack)
      assert(shownAt(frames, start + duration / 2) === picture, `${what} differs at ${start} ms`);
    start += duration;
  }
}

const browser = await chromium.launch({ executablePath, args: ["--allow-file-access-from-files"] });
const page = await browser.newPage();
page.on("pageerror", (error) => assert.fail(error));
writeFileSync("page.html", "<!doctype html>");
await page.goto(pathToFileURL("page.html").href);
await page.addScriptTag({
  path: fileURLToPath(new URL("../../node_modules/phaser/dist/phaser.min.js", import.meta.url)),
});
await page.evaluate(defineReaders);

const readMovie = (file, type) =>
  page.evaluate((given) => window.readMovie(...given), [[...readFileSync(file)], type]);

for (const name of names) {
  const tags = JSON.parse(readFileSync(`${name}.json`)).meta.frameTags;
  const animations = await page.evaluate((sheet) => window.readSheet(sheet), name);
  assert.equal(animations.length, tags.length);
  for (const [number, tag] of tags.entries()) {
    const stem = `${name}-${number}`;
    const apng = await readMovie(`${stem}.png`, "image/png");
    const gif = await readMovie(`${stem}.gif`, "image/gif");
    assert(apng.frames.some((frame) => frame.picture));
    assert.deepEqual([apng.loops, gif.loops], [!tag.repeat, !tag.repeat]);
    // Chromium drops the fraction of a millisecond from each delay.
    const exact = apng.frames.map(({ picture, duration }) => ({
      picture,
      duration: Math.round(duration * 0.06) / 0.06,
    }));
    assertPlaysAlike(`${stem}.gif`, gif.frames, exact, 20);
    assertPlaysAlike(`${tag.name} in ${name}.json`, animations[number], exact, 1);
  }
}
await browser.close();
