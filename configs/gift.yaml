# A present: two-sided cards with a title card, a legend, rules, a box and labels for a tin.
name: Happy birthday
order: 5
card: {size: 80mm, background: "#fffaf0", numbers: true}
back: {color: "#a3245f", text: true, pattern: true, duplex: long-edge}
extras: [title, legend, rules, box, label]
title:
  text: |
    Happy birthday
    Six years old today!
    With love from us all
  picture: 🎂
