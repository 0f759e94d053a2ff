# A present: two-sided cards with a legend, rules and a box.
name: Happy birthday
order: 5
card: {size: 80mm, background: "#fffaf0", numbers: true}
back: {color: "#a3245f", text: true, pattern: true, duplex: long-edge}
extras: [legend, rules, box]
