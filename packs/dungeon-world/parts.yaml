# This game's words by what they do in a natural sentence, on top of grammars/parts.yaml.
parts:
  close: ["(by|through) {way:approach}"]
  wound: [{sentences: ["[damage]"], slots: {track: wounds}}]
  all_wounds: [{sentences: ["[damage]"], slots: {track: wounds}}]
  reward: [{sentences: ["(XP|X P|experience [point[s]])"], slots: {track: xp}}]
  virtue: &hp [{sentences: ["<hp>"], slots: {track: hp}}]
  level: *hp
  link:
    - {sentences: ["[at|into|against]"], slots: {move: hack_and_slash}}
    - {sentences: ["(at|into)"], slots: {move: volley}}
    - {sentences: ["[for]"], slots: {move: defend}}
    - {sentences: [with], slots: {move: parley}}
    - {sentences: ["(about|on)"], slots: {move: spout_lore, anywhere: true}}
    - {sentences: ["(in|of|about)"], slots: {move: discern_realities, anywhere: true}}
