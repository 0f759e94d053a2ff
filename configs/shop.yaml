# Round cards for The Game Crafter: upload the folder png, and read order.txt.
name: Shop order
order: 4
card: {shape: circle, background: "#fff6dc"}
back: true
print: {shop: gamecrafter}
