// How long everything takes, in milliseconds.
deckprint.pace = {
  beat: 650, // of the countdown
  reward: 450, // a find stays on the table
  reading: 1300, // the same, where it shows a symbol's faces or speaks its word
  settle: 250, // nobody finds a match this fast, so a tap on new cards is left over from the old ones
  late: 1200, // after new cards, a tap on the old match is no mistake
  doubleTap: 600,
  penalty: 3000, // added to the time for a mistake, so that guessing is slower than looking
  wait: 1500, // of two players, the one who made a mistake
  fade: 1500, // with hints, before half of the wrong symbols fade
  wiggle: 3500, // and from then until the match wiggles
  result: 700, // the finger that won is still on the screen, and must not press a button
};
