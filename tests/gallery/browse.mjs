import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, demo, oddNames] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
const problems = [];
page.on("pageerror", (error) => problems.push(error.message));
page.on("dialog", (dialog) => problems.push(`a script ran: ${dialog.message()}`));
page.on("requestfailed", (request) => {
  if (!request.failure().errorText.includes("ABORTED")) problems.push(`missing: ${request.url()}`);
});

const cards = page.locator("#grid .card");
const picturesLoaded = () =>
  page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));

async function open(file) {
  await page.goto(pathToFileURL(file).href);
  await picturesLoaded();
}

async function keep(name) {
  await picturesLoaded();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}

async function browsing() {
  await open(`${demo}/index.html`);
  const all = await cards.count();
  assert.ok(all >= 8);
  await keep("overview");
  await page.fill("#search", "HERO walk");
  assert.equal(await cards.count(), 1);
  await cards.first().click();
  assert.match(await page.textContent("#caption"), /walk/);
  assert.match(await page.textContent("#facts"), /hero\.ncer.*hero\.ncgr.*hero\.nclr/is);

  const viewer = page.locator("#viewer");
  const first = await viewer.screenshot();
  let moved = false;
  for (let tries = 0; tries < 50 && !moved; tries++) moved = !first.equals(await viewer.screenshot());
  assert.ok(moved, "the animation plays");

  await page.locator("#strip .card").first().click();
  await page.check("#outlines");
  assert.match(await page.getAttribute("#viewer path.objs", "d"), /^M\d+ \d+h/);
  await picturesLoaded();
  const scale = () =>
    page.$eval("#viewer img", (image) => image.getBoundingClientRect().width / image.naturalWidth);
  const before = await scale();
  await page.click("#zoom-in");
  await picturesLoaded();
  assert.ok(Number.isInteger(before) && Number.isInteger(await scale()) && (await scale()) > before);
  await page.fill("#search", "");
  await keep("detail");

  await page.reload();
  assert.match(await page.textContent("#detail-name"), /hero/, "the address leads to the set");
  await page.keyboard.press("ArrowRight");
  assert.doesNotMatch(await page.textContent("#detail-name"), /hero/);
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#detail"));
  await page.click("#filters [value=Screens]");
  assert.equal(await cards.count(), 2);
  await page.fill("#search", "no such thing");
  assert.equal(await page.textContent("#status"), "Nothing matches.");
}

async function namesStayText() {
  await open(`${oddNames}/index.html`);
  await cards.first().click();
  await picturesLoaded();
  assert.match(await page.textContent("#facts"), /<img src=x onerror=alert\(1\)>/);
}

async function manyPictures() {
  const html = readFileSync(`${demo}/index.html`, "utf8");
  const [data] = html.match(/(?<=id="project">).*?(?=<\/script>)/s);
  const project = JSON.parse(data);
  const pictures = project.sets.reduce((sum, set) => sum + set.pictures.length, 0);
  project.sets = Array(Math.ceil(30000 / pictures)).fill(project.sets).flat();
  writeFileSync(`${demo}/large.html`, html.replace(data, () => JSON.stringify(project)));
  await open(`${demo}/large.html`);
  await page.check("#every");
  assert.match(await page.textContent("#status"), /^30,\d{3} pictures$/);
  await page.$eval("#grid", (grid) => grid.scrollTo(0, grid.scrollHeight));
  await page.waitForFunction(() => parseInt(document.querySelector("#grid .card").style.top) > 1e5);
  await picturesLoaded();
  assert.ok((await page.locator("*").count()) < 1000, "only the cards in view exist");
}

try {
  for (const check of [browsing, namesStayText, manyPictures]) await check();
  assert.deepEqual(problems, []);
} finally {
  await browser.close();
}
