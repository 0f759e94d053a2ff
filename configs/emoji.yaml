# Emoji print as vectors. Their credit is written to credits.txt.
name: Emoji
card: {background: "#e8f6ff"}
symbols: [🐙, 🦊, 🐢, 🦄, 🐝, 🦋, 🍉, 🍕, 🥑, 🍩, 🌵, 🌈, 🔥, 🌻, 🚀, 🚲, 🚒, ⛵, 🎸, 🎈, 🎁, 🏀, 👑, 🧲, 💎, ❤️, 🇧🇷, 👍🏽,
  7️⃣, 👩‍🚀, 😎]
