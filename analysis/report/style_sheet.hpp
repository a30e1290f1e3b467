#pragma once

#include <string_view>

namespace lowstar::report {

inline constexpr std::string_view style_sheet = R"(
:root { --ink: #1b2430; --soft: #5d6877; --rule: #e2e6eb; --accent: #0065a0; --bad: #b3400a; }
body { display: grid; grid-template-columns: 11rem minmax(0, 64rem); column-gap: 2rem;
  justify-content: center; margin: 0; padding: 2.5rem 1.5rem 4rem; background: #f6f7f9;
  color: var(--ink); font: 15px/1.5 system-ui, "Segoe UI", "Liberation Sans", sans-serif; }
header, main { grid-column: 2; overflow-wrap: break-word; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
h1 { margin: 0 0 .4rem; font-size: 2.1rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 2.4rem 0 .8rem; font-size: 1.35rem; }
h3 { margin: 0; font-size: 1rem; }
small { color: var(--soft); font-size: .78rem; font-weight: 400; }
header p { margin: .3rem 0; }
.brand { color: var(--accent); font-size: .78rem; font-weight: 700; letter-spacing: .1em;
  text-transform: uppercase; }
.byline { color: var(--soft); font-size: .87rem; }
.highlights { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: .8rem;
  margin: 1.3rem 0 0; padding: 0; list-style: none; }
.highlights li, figure { background: #fff; border: 1px solid var(--rule); border-radius: 8px; }
.highlights li { padding: .8rem 1.1rem; color: var(--soft); font-size: .87rem; }
.highlights strong { display: block; color: var(--ink); font-size: 1.2rem; }
.highlights .failure { border-color: var(--bad); }
.highlights .failure strong { color: var(--bad); }
header .notice { margin-top: .8rem; padding: .6rem 1rem; background: #fff6df; border-radius: 8px; }
nav { grid-area: 2 / 1; align-self: start; position: sticky; top: 1rem; margin-top: 2.6rem;
  max-height: 95vh; overflow-y: auto; font-size: .9rem; }
nav a, nav b { display: block; padding: .22rem 0; color: var(--soft); }
nav b { margin-top: .5rem; color: var(--ink); font-size: .75rem; }
figure { margin: 0 0 1rem; padding: 1rem 1.2rem; }
figcaption { margin-top: .7rem; color: var(--soft); font-size: .84rem; }
.top { display: flex; justify-content: space-between; gap: 1rem; margin-bottom: .6rem; }
.top span { font-size: .78rem; white-space: nowrap; word-spacing: .4rem; }
.drawing svg { display: block; width: 100%; max-width: 56rem; height: auto; margin: auto; }
.scroll { max-height: 40rem; overflow: auto; }
.scroll::-webkit-scrollbar { width: 8px; height: 8px; }
.scroll::-webkit-scrollbar-thumb { background: #b9c2cc; border-radius: 4px; }
table { width: 100%; border-spacing: 0; font-size: .87rem; font-variant-numeric: tabular-nums; }
th, td { padding: .34rem .5rem; background: #fff; border-bottom: 1px solid var(--rule);
  font-weight: 400; text-align: left; vertical-align: baseline; }
thead th { position: sticky; top: 0; z-index: 1; border-color: var(--ink); font-weight: 600;
  vertical-align: bottom; }
tbody th, td.number, td.muted, td.failure, .wide td { white-space: nowrap; }
td small { display: inline-block; text-align: left; }
tbody th:first-child { position: sticky; left: 0; }
tbody tr:last-child > * { border-bottom: 0; }
tbody tr:hover > * { background: #f1f5f9; }
i { display: inline-block; width: .6em; height: .6em; margin-right: .4em; border-radius: 50%; }
.number { text-align: right; }
td.best, td.tie { background: #e4f1fa; font-weight: 700; }
td.failure { background: #fdeee5; color: var(--bad); font-weight: 600; }
td.muted { color: var(--soft); font-style: italic; }
@media (max-width: 60rem) {
  body { display: block; padding: 1.2rem .7rem; }
  nav { position: static; margin-top: 1rem; }
  nav a { display: inline-block; margin-right: 1rem; }
}
@media print {
  body { display: block; padding: 0; background: #fff; }
  nav, .top span { display: none; }
  .scroll { max-height: none; overflow: visible; }
  figure { break-inside: avoid; }
}
)";

}  // namespace lowstar::report
