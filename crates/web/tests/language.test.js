// The site in Chinese.
import assert from "node:assert/strict";
import { test } from "node:test";

import { faults } from "../scripts/messages.js";
import { link, PHONE } from "./browser.js";
import { CORNERED, CORRIDOR, YARD } from "./fixtures.js";
import { siteTest } from "./site.js";

/** The words that are the same in every language. */
const NAMES = /pushpeg|English|Language|Shift|Enter|Esc|XSB|SOK|SLC|PNG|SVG|GIF|HTML|JPEG|WebP/g;

/** The English that can be read or heard on the page. */
async function english({ page }) {
  const text = await page.evaluate(() => {
    const labelled = [...document.querySelectorAll("[aria-label], [placeholder]")];
    const labels = labelled.map(({ ariaLabel, placeholder }) => [ariaLabel, placeholder]);
    return [document.title, document.body.innerText, ...labels.flat()].join("\n");
  });
  return text.replace(NAMES, "").match(/[A-Za-z]{2,}/g) ?? [];
}

test("each catalogue has every message, with the same arguments", () => {
  assert.deepEqual(faults(), []);
});

siteTest("the browser's language is followed, and only its catalogue is loaded", async (visit) => {
  for (const [locale, language, heading] of [
    ["zh-CN", "zh-Hans", "第一趟货"],
    ["zh-HK", "zh-Hant", "第一趟貨"],
    ["de", "en", "First Delivery"],
  ]) {
    const loaded = [];
    const note = (request) => loaded.push(...(request.url().match(/zh-\w+/) ?? []));
    const site = await visit("", { locale, prepare: (page) => page.on("request", note) });
    await site.see(heading);
    assert.equal(await site.page.locator("html").getAttribute("lang"), language);
    assert.deepEqual(loaded, language === "en" ? [] : [language]);
  }
});

siteTest("no screen has English left, or is too wide for a phone", async (visit) => {
  const site = await visit("", { ...PHONE, locale: "zh-CN", reducedMotion: "reduce" });
  const stuck = "########\n#$$$$@ #\n#  ....#\n########";
  for (const [fragment, text] of [
    ["#levels", "中文由语言模型翻译"],
    [link("play", CORNERED), "死局：有个箱子再也到不了任何目标点。"],
    [link("play", "#####\n#@$ #\n#####"), "有 1 个箱子、0 个目标点：两者数量必须相等"],
    [link("solve", YARD), "已解出。"],
    [link("solve", stuck), "无解。第 2 行第 2 列的箱子永远到不了目标点。"],
    [link("edit", "#######\n#  .. #\n#@ $$ #\n#  $$ #\n#  .. #\n#######"), "第 3 行第 4 列、"],
    [link("edit", YARD), "难度为"],
    ["#learn?part=practice", "拖动圆盘"],
    ["#learn?part=race", "每个点代表"],
    ["#learn", "塔(4, A → C)"],
  ]) {
    await site.go(fragment);
    await site.see(text);
    assert.deepEqual(await english(site), [], fragment);
    assert.ok(await site.page.evaluate(() => document.documentElement.scrollWidth <= 360));
  }
  await site.click("前进");
  await site.see("1 号盘按");
  await site.drop("1.1", "<SokobanLevels>\n<LevelCollection>");
  await site.see("无法打开 1.1：第 2 行：XML 有误：元素还没闭合，文件就结束了。");
  await site.go("#levels");
  await site.choose("导入", `${CORRIDOR}\n\nSolution\nright, right, banana\n`);
  await site.see("走法的第 1 行：“banana”无法读作走法。");
});

siteTest("the tools behind More have no English left either", async (visit) => {
  const site = await visit(link("play", YARD), { ...PHONE, locale: "zh-TW" });
  await site.walk("rRRlldRR");
  await site.press("r");
  for (const name of ["更多", "逆推", "快照", "檢視", "答案", "局部", "框選一個區域"]) {
    await site.click(name);
    assert.deepEqual(await english(site), [], name);
  }
  await site.touch(await site.point(YARD, [1, 4]), await site.point(YARD, [3, 6]));
  await site.click("求解這部分");
  await site.see("區域裡的箱子太少：0 個箱子，2 個目標點。");
});

siteTest("a language is chosen in mid-game, kept, and there offline", async (visit, startHost) => {
  const host = await startHost();
  const site = await visit(link("play", CORRIDOR), { host, serviceWorkers: "allow" });
  await site.page.waitForFunction(() => navigator.serviceWorker.controller);
  host.isDown = true;
  await site.walk("rRR");
  await site.see("Solved in 3 moves");
  await site.page.getByLabel("Language").selectOption("繁體中文（模型翻譯）");
  await site.see("過關！移動 3 步，推動 2 次。");
  await site.page.reload();
  await site.shows("最佳", "3 / 2");
  await site.page.getByLabel("Language").selectOption("English");
  await site.shows("Best", "3 / 2");
});

siteTest("a failed download is told in Chinese, and tried again", async (visit, startHost) => {
  const host = await startHost({ failing: new Set(["site.js", "zh-Hans.json"]) });
  const site = await visit("", { host, locale: "zh-CN" });
  await site.see("pushpeg 无法加载");
  host.failing.delete("site.js");
  await site.click("重试");
  await site.see("First Delivery");
  host.failing.clear();
  await site.click("重试 Retry");
  await site.see("第一趟货");
});
