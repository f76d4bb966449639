// One A4 page for a sheet of any game. Everything about the character comes in as JSON
// strings, which Typst never reads as markup.
#let sheet = json(bytes(sys.inputs.sheet))
#let accent = rgb(sheet.accent)
#let tint = accent.lighten(92%).desaturate(30%)
#let ink = luma(25)
#let muted = luma(95)
#let hairline = 0.4pt + luma(200)
#let margin = 14mm

#set document(title: if sheet.name == "" { sheet.game } else { sheet.name }, date: none)
#set page(paper: "a4", margin: margin)
#set text(font: "Libertinus Serif", fill: ink, lang: sheet.language, number-type: "lining")
#set par(leading: 0.5em, spacing: 0.6em)
#set block(spacing: 0pt)

#let items-of(id) = sheet.sections.filter(each => each.id == id).map(each => each.items).flatten()
#let caption(words, size: 0.72em, fill: muted) = text(
  size: size, fill: fill, tracking: 0.08em, weight: "semibold", upper(words),
)
#let title(words) = block(
  width: 100%, inset: (bottom: 0.4em), below: 0.25em, stroke: (bottom: 0.9pt + accent),
  caption(words, size: 0.85em, fill: accent),
)

// A die is drawn in its own shape, and a plain number in a circle.
#let outline-of(value) = {
  let style = (fill: tint, stroke: (paint: accent, thickness: 1.3pt, join: "round"))
  let shape(..corners) = polygon(..style, ..corners.pos().map(((x, y)) => (x * 4.4em, y * 4.4em)))
  if value == "d4" { shape((0.5, 0), (1.06, 0.92), (-0.06, 0.92)) }
  else if value == "d6" { rect(width: 3.7em, height: 3.7em, radius: 0.4em, ..style) }
  else if value == "d8" { shape((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)) }
  else if value == "d10" { shape((0.5, 0), (1, 0.42), (1, 0.62), (0.5, 1), (0, 0.62), (0, 0.42)) }
  else if value.starts-with("d12") { shape((0.5, 0), (1, 0.38), (0.81, 0.97), (0.19, 0.97), (0, 0.38)) }
  else { circle(radius: 2.1em, ..style) }
}

#let attribute(item) = align(center, stack(
  spacing: 0.6em,
  box(width: 4.8em, height: 4.4em, {
    place(center + horizon, outline-of(item.value))
    let size = if item.value.len() > 3 { 1.15em } else if item.value.len() > 1 { 1.5em } else { 2.3em }
    let dy = if item.value == "d4" { 0.6em } else { 0em }
    place(center + horizon, dy: dy, text(size: size, weight: "bold", fill: accent, item.value))
  }),
  caption(item.name, fill: ink),
))

#let figure(item) = align(center, stack(
  spacing: 0.5em, caption(item.name), text(size: 1.25em, weight: "bold", item.value),
))

#let across(items, draw) = grid(columns: (1fr,) * calc.max(items.len(), 1), ..items.map(draw))

#let row(item, inner: false) = block(
  width: 100%, stroke: (bottom: hairline), inset: (y: 0.42em, left: if inner { 1.3em } else { 0em }),
  {
    let brief = not item.gloss.ends-with(".") and item.gloss.len() < 30
    grid(
      columns: (1fr, auto), column-gutter: 0.8em,
      {
        if inner { emph(item.name) } else { item.name }
        if item.remark != "" { text(fill: muted, " (" + item.remark + ")") }
        if brief and item.gloss != "" { h(0.7em); text(size: 0.82em, fill: muted, item.gloss) }
      },
      text(weight: "bold", fill: if inner { accent } else { ink }, item.value),
    )
    if not brief { block(above: 0.4em, text(size: 0.8em, fill: muted, item.gloss)) }
  },
)

#let rows(items) = for item in items {
  row(item)
  for inner in item.items { row(inner, inner: true) }
}

#let track(each) = (
  caption(each.name),
  range(each.boxes).map(index => box(
    width: 0.95em, height: 0.95em, radius: 0.15em, stroke: 0.6pt + accent,
    fill: if index < each.ticked { accent.lighten(25%) },
  )).join(" "),
)

#let banner = block(width: 100%, fill: accent, radius: 3pt, inset: (x: 1.5em, y: 1.3em), {
  set text(fill: white)
  let fields = sheet.identity.map(item => [#caption(item.name, fill: tint)~~#item.value])
  let size = if sheet.name.len() > 70 { 1.3em } else if sheet.name.len() > 32 { 1.8em } else { 2.7em }
  grid(
    columns: (1fr, auto), column-gutter: 1em,
    if sheet.name == "" { v(1.8em); line(length: 70%, stroke: 0.6pt + white) }
    else { text(size: size, weight: "bold", sheet.name) },
    caption(sheet.game, size: 0.95em, fill: tint),
  )
  if fields != () { block(above: 1.1em, fields.join(h(1.8em))) }
})

// Skills go on the left. Each other list goes under the column that is shorter so far, and a
// long one goes below them in two columns of its own.
#let lists(width) = {
  let sides = ((), ())
  let height(side) = measure(block(width: width / 2, side.join())).height
  let drawn = sheet.sections.filter(each => each.id not in ("attributes", "derived"))
  let two-columns(..parts) = grid(columns: (1fr, 1fr), column-gutter: 2.2em, ..parts)
  let long = ()
  for (index, each) in drawn.enumerate() {
    if index > 0 and each.items.len() > 12 { long.push(each); continue }
    let side = if index == 0 or (index > 2 and height(sides.at(0)) < height(sides.at(1))) { 0 } else { 1 }
    sides.at(side).push(block(above: 1.5em, title(each.title) + rows(each.items)))
  }
  two-columns(..sides.map(side => side.join()))
  for each in long {
    let halves = each.items.chunks(calc.ceil(each.items.len() / 2))
    block(above: 1.5em, title(each.title) + two-columns(..halves.map(rows)))
  }
}

#let numbers(width) = stack(
  spacing: 1.5em,
  banner,
  across(items-of("attributes"), attribute),
  block(width: 100%, fill: tint, radius: 3pt, inset: 1em, {
    across(items-of("derived"), figure)
    block(above: 1em, width: 100%, stroke: (top: hairline), inset: (top: 1em), grid(
      columns: (auto, 1fr), gutter: 0.6em, column-gutter: 1.2em, align: horizon,
      ..sheet.tracks.map(track).flatten(),
    ))
  }),
  lists(width),
)

#let notes(words, cut) = block(width: 100%, inset: (top: 1.5em), {
  title(sheet.words.notes)
  set text(size: 0.9em)
  if words != ("",) { block(inset: (top: 0.5em), words.join(" ") + if cut { "…" }) }
  if cut { block(above: 0.6em, text(fill: muted, style: "italic", sheet.words.notes_go_on)) }
})

// The type shrinks until everything fits. Then the notes are cut, and last of all it is scaled.
#layout(room => {
  let words = sheet.notes.split(" ")
  let whole(size, count) = block(width: room.width, text(size: size, {
    numbers(room.width)
    notes(words.slice(0, count), count < words.len() or sheet.notes_are_cut)
  }))
  let fits(content) = measure(content).height <= room.height
  let sizes = (11.5pt, 10.5pt, 9.5pt, 8.5pt)
  let size = sizes.find(size => fits(whole(size, words.len())))
  let count = words.len()
  if size == none {
    size = sizes.last()
    count = 0
    for power in range(11).rev() {
      let more = count + calc.pow(2, power)
      if more <= words.len() and fits(whole(size, more)) { count = more }
    }
  }
  let content = whole(size, count)
  let spare = room.height - measure(content).height
  if spare < 0pt {
    let ratio = room.height / (room.height - spare) * 100%
    place(top + center, scale(ratio, origin: top + center, box(height: room.height - spare, content)))
  } else {
    content
    for _ in range(calc.floor(spare / 7.5mm)) { block(width: 100%, height: 7.5mm, stroke: (bottom: hairline)) }
  }
})
