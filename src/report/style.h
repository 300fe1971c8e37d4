// The page's style sheet. Colours are Okabe and Ito's, which colour-blind readers can tell apart;
// vermilion is kept for trouble. A class sets `color`, so that it serves a path and its key alike.
#pragma once

#include <string_view>

namespace mixwell::report {

inline constexpr std::string_view kStyle = R"(
:root{color-scheme:light dark;--paper:#fff;--ink:#1c2127;--soft:#5b6570;--rule:#e3e6ea;
--grey:#c5cad1;--blue:#0072b2;--sky:#56b4e9;--bad:#d55e00;--warn:#9c3f00;--tint:#fdf1e7}
@media screen and (prefers-color-scheme:dark){:root{--paper:#14171b;--ink:#e6e9ed;--soft:#9ba5b0;
--rule:#2a3038;--grey:#4a525c;--blue:#3d9be0;--sky:#b5e2fa;--bad:#ff8038;--warn:#ffab76;
--tint:#33231a}}
body{margin:0 auto;padding:32px 20px 48px;max-width:1080px;background:var(--paper);
color:var(--ink);font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere;
-webkit-text-size-adjust:100%;print-color-adjust:exact;-webkit-print-color-adjust:exact}
h1{margin:0;font-size:26px;line-height:1.25}
h2{margin:36px 0 10px;padding-bottom:4px;border-bottom:1px solid var(--rule);font-size:18px}
h3{margin:0;font-size:15px;color:var(--ink)}
p{margin:6px 0;color:var(--soft)}
a{color:inherit;text-decoration-color:var(--grey);text-underline-offset:3px}
b{color:var(--ink);font-weight:400}
mark{margin:0 -4px;padding:1px 4px;border-radius:3px;background:var(--tint);color:var(--warn);
font-weight:600}
.warning{margin:8px 0;padding:8px 14px;border-left:3px solid var(--bad);background:var(--tint);
color:var(--ink)}
header mark{margin:0}.scroll{overflow-x:auto}
table{width:100%;border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums}
th,td{padding:3px 8px;border-bottom:1px solid var(--rule);white-space:nowrap;text-align:right}
th{position:sticky;left:0;min-width:6em;padding-left:0;background:var(--paper);text-align:left;
font-weight:400;white-space:normal}
table:not(:has(td+td)){width:auto}
thead{color:var(--soft)}
section{margin-top:18px}
header,.keys,figcaption{display:flex;flex-wrap:wrap;align-items:baseline;gap:0 16px;
color:var(--soft);font-size:13px}
figcaption{gap:0 12px;margin:4px 0;font-size:12px}
.plots{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(290px,100%),1fr));
gap:10px 20px;margin-top:6px}
figure{margin:0;max-width:440px}
svg{display:block;width:100%;overflow:visible}
text{fill:var(--soft);font-size:21px}
.x{text-anchor:middle}.y{text-anchor:end}.name{fill:var(--ink);font-size:22px}
path{fill:none;stroke:currentColor;stroke-width:2;stroke-linecap:round;stroke-linejoin:round}
i{display:inline-block;width:14px;height:3px;margin-right:6px;vertical-align:middle;
background:currentColor}
.grid{color:var(--rule)}.axis,.walk{color:var(--soft)}.range,.observed{color:var(--grey)}
.c0,.bars,.cells,.accepted,.replicate,.expected,.inner,.outer{color:var(--blue)}
.c1{color:#e69f00}.c2{color:#009e73}.c3{color:#cc79a7}.c4{color:var(--sky)}.c5{color:var(--ink)}
.rug,.divergent,.rejected{color:var(--bad)}.interval,.median,.datum{color:var(--ink)}
path.bars,path.cells,path.range,path.observed{fill:currentColor;stroke:none}
path.cells,path.range{shape-rendering:crispEdges}
.trace{stroke-width:1.6;opacity:.75}.faint{opacity:.2}.line{stroke-width:3;opacity:.85}.bars{opacity:.6}
.s1{opacity:.14}.s2{opacity:.27}.s3{opacity:.43}.s4{opacity:.61}.s5{opacity:.8}
.interval,.expected{stroke-width:5}.median{stroke-width:15}.accepted,.datum{stroke-width:9}
.divergent{stroke-width:11}
.rug{stroke-width:3}.walk{stroke-width:1.5;opacity:.6}
.replicate{opacity:.2}.inner,.outer{stroke-width:6;stroke-linecap:butt}
.outer{opacity:.25}.inner{opacity:.5}
i.cells,i.range,i.observed{width:10px;height:10px}
i.rug,i.inner,i.outer{width:3px;height:11px}i.walk{height:1px}i.replicate{height:1px;opacity:.5}
i.median,i.divergent,i.accepted,i.datum{width:7px;height:7px;border-radius:50%}
i.rejected{width:auto;height:auto;background:none;font-style:normal;vertical-align:baseline}
i.rejected:before{content:'×'}
@media print{body{padding:0;font-size:12px}table{font-size:11px}td{white-space:normal}
th{position:static}header,.keys{font-size:11px}figcaption{font-size:9px}.scroll{overflow:visible}
.plots{grid-template-columns:repeat(3,1fr)}.plots .plots{display:block}
section,figure,tr,.warning{break-inside:avoid}
h2,.keys{break-after:avoid}}
)";

}  // namespace mixwell::report
