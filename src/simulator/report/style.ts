import { Markup } from './markup.js';

export const STYLE = new Markup(`
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2330; --soft: #5b6677; --rule: #e1e5eb;
  --good: #17805a; --warn: #a86200; --bad: #c42f35; --mark: #3560c9; }
@media (prefers-color-scheme: dark) {
  :root { --page: #11151b; --card: #1a2029; --ink: #e8ecf2; --soft: #9aa6b6; --rule: #2d3643;
    --good: #46c08f; --warn: #e8a93f; --bad: #f47479; --mark: #7fa2f7; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 66rem; padding: 2rem 1rem 4rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1, h2, p, figure, ol, ul { margin: 0; padding: 0; }
h1 { font-size: 1.8rem; line-height: 1.2; letter-spacing: -.02em; margin: .2rem 0; }
h2 { font-size: 1.05rem; }
a { color: var(--mark); }
header { margin-bottom: 1.5rem; }
main, #failures, .pair, .figures { display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr); }
#failures { gap: .6rem; }
#failures h2 { margin-top: 1rem; font-size: 1.3rem; }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; padding: 1.1rem 1.25rem; }
.note, .axis, .who, small, thead th, figcaption, .empty { color: var(--soft); font-size: .85rem; }
.good { --tone: var(--good); } .warn { --tone: var(--warn); } .bad { --tone: var(--bad); }
.score { border-top: 4px solid var(--tone); }
.score .figure { font-size: 2.6rem; font-weight: 700; line-height: 1.2; letter-spacing: -.03em; color: var(--tone); }
.score .bar { margin-top: .8rem; }
svg { display: block; width: 100%; }
rect { fill: var(--tone); } .track { fill: var(--rule); } .mark { fill: var(--mark); }
.range { fill: var(--mark); opacity: .3; }
.bar { height: 8px; border-radius: 4px; }
.interval { height: 14px; overflow: visible; }
.histogram, .empty { margin-top: .6rem; border-bottom: 1px solid var(--rule); }
.empty { height: 96px; display: grid; place-items: center; }
.axis { display: flex; justify-content: space-between; }
.figures { margin-top: .8rem; gap: 1.5rem; }
figcaption b { color: var(--ink); margin-right: .3rem; }
table { width: 100%; margin-top: .6rem; border-collapse: collapse; table-layout: fixed; font-size: .9rem; }
th, td { padding: .35rem 1rem .35rem 0; text-align: left; font-weight: 400; }
td:last-child { padding-right: 0; }
tbody tr { border-top: 1px solid var(--rule); }
.narrow { width: 4.6rem; } .count { width: 2.6rem; text-align: right; }
td .note { display: inline-block; white-space: nowrap; }
.none { color: var(--soft); }
.measure { display: grid; gap: .1rem .8rem; align-items: center; }
summary { cursor: pointer; }
details.card { padding: .8rem 1.25rem; }
.badge { margin-left: .3rem; padding: .1rem .55rem; border-radius: 1rem; font-size: .8rem; font-weight: 600;
  white-space: nowrap; color: var(--tone); }
.badge, .reasons li { background: color-mix(in srgb, var(--tone) 11%, transparent); }
.reasons, .transcript { list-style: none; display: grid; gap: .4rem; margin: .8rem 0 .4rem; }
.reasons li { padding: .45rem .75rem; border-left: 3px solid var(--tone); border-radius: 4px; }
.transcript li { display: grid; gap: 0 .6rem; justify-items: start; align-items: baseline; }
.transcript p { padding: .35rem .75rem; border-radius: 10px; background: var(--page); }
.caller p { background: color-mix(in srgb, var(--mark) 15%, transparent); }
.event p { background: none; color: var(--soft); font-style: italic; }
small { display: block; } s { color: var(--soft); }
@media (min-width: 46rem) {
  .pair { grid-template-columns: 1fr 1fr; }
  .figures { grid-template-columns: repeat(3, 1fr); }
  .measure { grid-template-columns: 1fr 6.5rem; }
  .transcript li { grid-template-columns: 5.6rem 1fr; }
}
`);
