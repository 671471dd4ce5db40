# This game's words by what they do in a natural sentence, on top of grammars/parts.yaml.
parts:
  check:
    - {sentences: ["hunger (check|roll|test|save)[s]"], slots: {intent: hunger_check}}
    - {sentences: ["remorse [(check|roll|test|save)[s]]"], slots: {intent: remorse_check}}
  checked: [{sentences: [hunger], slots: {intent: hunger_check}}]
  verb: [{sentences: ["stake[s]"], slots: {move: dirty_your_claws, staking: true}}]
  manner_verb: ["{rouse_and}"]
  addition:
    - {sentences: ["[(she|he|they|you)['s|is|are]] (rouse[s]|rousing) [(<their>|the) blood] [for (it|that|this)]"], slots: {rousing: true}}
    - {sentences: ["(against|resisting|to resist) the fear"], slots: {against: fear}}
    - {sentences: ["(against|resisting|to resist) (the|a) frenzy"], slots: {against: Frenzy}}
  track: &slang
    - {sentences: ["(agg|ag|aggro) [harm|damage]"], slots: {track: aggravated}}
    - {sentences: [superficial], slots: {track: superficial}}
  hurt: *slang
  wound: [{sentences: ["[harm|damage]"], slots: {track: superficial}}]
  all_wounds: [{sentences: ["[harm]"], slots: {track: harm}}]
  reward: [{sentences: ["<xp>"], slots: {track: xp}}]
  virtue: [{sentences: [humanity], slots: {track: humanity}}]
  level:
    - {sentences: [hunger], slots: {track: hunger}}
    - {sentences: [humanity], slots: {track: humanity}}
  resource: ["{resource}"]
  link:
    - {sentences: ["(on|from|off [of])"], slots: {move: feed, someone: true}}
    - {sentences: ["[to|with]"], slots: {move: influence}}
    - {sentences: ["[on|against]"], slots: {move: dirty_your_claws, needs_a_sheet: true}}
    - {sentences: ["(of|on|from)"], slots: {move: discern_vibes, anywhere: true}}
    - {sentences: ["[of]"], slots: {move: catch_the_scent}}
    - {sentences: ["[for]"], slots: {move: hunt}}
    - {sentences: ["(in|at|around|near|along)"], slots: {move: hunt, anywhere: true}}
    - sentences: ["(behind|to|onto|across|over|up|toward[s]|past|into|under)"]
      slots: {move: reposition, anywhere: true}
  prey:
    - sentences:
        - "(animal|rat|cat|dog|stray|bird|pigeon|crow|raccoon|rabbit|squirrel|cow|pig|horse|goat|chicken)[s]"
        - "(mouse|mice|fox|deer|sheep)"
      slots: {move: feed, vessel: animal}
    - {sentences: ["(bag|pack)[s]", bagged blood], slots: {move: feed, vessel: bag}}
