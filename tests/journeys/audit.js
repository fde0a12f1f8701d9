// Gives axe's serious faults. Contrast is most of its work, so once it has passed a look of text
// (the kind of element, its ink, and every layer behind it), this tab does not measure it again.
window.audit = async (options) => {
  document.querySelectorAll("details").forEach((fold) => { fold.open = true; });
  // A colour that is still fading in would be measured halfway.
  await new Promise(requestAnimationFrame);
  while (document.getAnimations().length) document.getAnimations().forEach((fade) => fade.cancel());

  const known = new Set(JSON.parse(sessionStorage.passedLooks ?? "[]"));
  const grounds = new Map(), looks = new Map();
  for (const element of document.querySelectorAll("html, body, body *")) {
    const style = getComputedStyle(element);
    const layer = [
      style.backgroundColor, style.backgroundImage, style.opacity, style.mixBlendMode, style.position,
    ].join();
    const isClear = layer === "rgba(0, 0, 0, 0),none,1,normal,static";
    const ground = (grounds.get(element.parentElement) ?? "") + (isClear ? "" : `/${layer}`);
    const ink = [style.color, style.fontSize, style.fontWeight, style.textShadow];
    grounds.set(element, ground);
    looks.set(element, [element.tagName, element.getAttribute("class"), ...ink, ground].join());
  }
  const rule = axe._audit.getRule("color-contrast"), check = axe._audit.checks["color-contrast"];
  const { matches } = rule, { evaluate } = check;
  rule.matches = (node, ...rest) => !known.has(looks.get(node)) && matches(node, ...rest);
  check.evaluate = function (node, ...rest) {
    if (known.has(looks.get(node))) return true;
    let ratio; // axe also passes text that is out of sight, with none
    const data = (found) => { ratio = found?.contrastRatio; this.data(found); };
    const isLegible = evaluate.call({ ...this, data }, node, ...rest);
    if (isLegible && ratio) known.add(looks.get(node));
    return isLegible;
  };

  const lesser = axe._audit.rules.filter(({ impact }) => /minor|moderate/.test(impact));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const quickly = { resultTypes: ["violations"], selectors: false, preload: false, rules };
  const { violations } = await axe.run({ ...quickly, ...options });
  [rule.matches, check.evaluate] = [matches, evaluate];
  sessionStorage.passedLooks = JSON.stringify([...known]);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id} ×${nodes.length}: ${nodes[0].html.slice(0, 160)}`);
};
