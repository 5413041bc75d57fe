"""How reports look, on screen and on paper."""

INK, FAINT, RULE = "#1d2430", "#5b6575", "#dde1e7"
# Okabe and Ito's colours, which colour-blind readers can tell apart, after a grey for the baseline.
COLOURS = ("#5b6575", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")

STYLE = (
    f":root {{ --ink: {INK}; --faint: {FAINT}; --rule: {RULE}; --link: {COLOURS[1]}; --shade: #f5f6f8 }}"
    + """
body { font: 16px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; color: var(--ink);
       background: #fff; max-width: 62rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem;
       overflow-wrap: break-word }
h1 { font-size: 2rem; line-height: 1.2; margin: 0 }
h2 { font-size: 1.35rem; margin: 2.6rem 0 .7rem; padding-bottom: .3rem; border-bottom: 2px solid var(--ink) }
h3 { font-size: 1.08rem; margin: 1.8rem 0 .4rem }
h2, h3 { break-after: avoid }
p, ul { margin: .6rem 0 }
li { margin: .25rem 0 }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.1rem; font-size: .9rem }
a { color: var(--link); text-decoration: none }
.note, figcaption, footer { color: var(--faint); font-size: .875rem }
.callout { background: #fff7e6; border-left: 4px solid #e69f00; padding: .6rem .9rem }
.wide { overflow-x: auto; margin: .8rem 0 }
table { border-collapse: collapse; width: 100%; font-size: .9rem }
th, td { padding: .4rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid var(--rule) }
th { color: var(--faint); font-weight: 600; vertical-align: bottom; border-bottom-color: var(--faint) }
.number { text-align: right; font-variant-numeric: tabular-nums }
td.number { white-space: nowrap }
.badge { padding: .1rem .55rem; border-radius: 1rem; font-size: .8rem; font-weight: 600; white-space: nowrap }
.good { background: #dcf3ea; color: #00573f } .bad { background: #fde3d8; color: #8f2d00 }
.warn { background: #fff0cc; color: #6b4a00 } .none { background: #eceef1; color: #454d5a }
figure { margin: .8rem 0 } img { max-width: 100%; height: auto }
figure, blockquote, tr { break-inside: avoid }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
           gap: 0 1.5rem }
blockquote { margin: .7rem 0; padding: .1rem .9rem; border-left: 3px solid var(--rule) }
pre { background: var(--shade); padding: .7rem .9rem; font-size: .8rem; white-space: pre-wrap;
      margin: .5rem 0; max-height: 32rem; overflow-y: auto }
details { border-bottom: 1px solid var(--rule); padding: .4rem 0 } summary { cursor: pointer }
dl { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr);
     gap: .3rem 1.2rem; font-size: .9rem }
dt { color: var(--faint) } dd { margin: 0 }
@media print { nav { display: none } body { padding: 0; font-size: 11pt } pre { max-height: none } }
"""
)
