/**
 * Broad questions on the sample library, each with the points that a good report would make. A point is a pattern that
 * one sentence must match. Both are model-labelled.
 */
export const broadQuestions: { question: string; points: RegExp[] }[] = [
  {
    question: 'Which ways of storing energy suit a grid with a high share of solar and wind, and what limits each?',
    points: [
      /pumped/i,
      /batter/i,
      /compressed.air/i,
      /hydrogen/i,
      /thermal (energy )?storage|molten salt/i,
      /pumped.*(terrain|elevation differ|installation cost|geograph)/i,
      /batter.*(high cost|limited life|degrad)|(high cost|limited life).*batter/i,
      /hydrogen.*(loss|efficien|challeng)|loss.*hydrogen/i,
    ],
  },
  {
    question: 'Analyze nuclear power: cost, safety, waste and public opinion',
    points: [
      /capital cost|construction cost/i,
      /USD\/MWh|levelized/i,
      /death/i,
      /Chernobyl|Fukushima/,
      /spent.*fuel|high-level/i,
      /dispos|repositor/i,
      /opposition|protest|survey|poll/i,
    ],
  },
  {
    question: 'Compare wind power and solar power on cost, land use and variability',
    points: [
      /wind.*(cost|cheap|price)/i,
      /(solar|PV|photovoltaic).*(cost|cheap|price)/i,
      /wind.*\bland|\bland.*(wind|turbine)/i,
      /(solar|PV|voltaic).*\bland|\bland.*solar/i,
      /wind.*(variab|intermitt)/i,
      /solar.*(night|summer|season|daylight|cloud|intermitt)/i,
    ],
  },
  {
    question: 'How does net metering work, and why is it controversial?',
    points: [
      /billing|credit/i,
      /bi-directional|two directions|single meter/i,
      /retail/i,
      /cost.*(shift|non-solar|ratepayer)|shift.*cost|subsid/i,
      /utilit.*(campaign|oppos|challenge)/i,
    ],
  },
  {
    question: 'Why do lithium-ion batteries degrade?',
    points: [
      /temperature/i,
      /\bSEI\b|solid electrolyte inter/i,
      /plating/i,
      /cathode/i,
      /state of charge|charged state|fully charged/i,
    ],
  },
  {
    question: 'What are the environmental impacts of hydroelectric dams?',
    points: [
      /submers|flood|loss of (arable )?land/i,
      /methane/i,
      /fish|fauna|aquatic|salmon/i,
      /sediment|silt/i,
      /displac|relocat/i,
      /carbon dioxide|greenhouse/i,
    ],
  },
  {
    question: 'What are the benefits and drawbacks of electric vehicles?',
    points: [
      /emission|pollut/i,
      /efficien/i,
      /maintenance|running cost|operating cost|cheaper/i,
      /\brange\b/i,
      /charging/i,
      /mining|lithium|cobalt|manufactur/i,
    ],
  },
  {
    question: 'Assess coal: health, climate, subsidies and market trends',
    points: [
      /death|premature/i,
      /lung|asthma|particulate/i,
      /carbon dioxide|CO2/,
      /subsid/i,
      /China/,
      /peak|declin|demand/i,
    ],
  },
  {
    question: 'How is hydrogen produced, and what is it used for?',
    points: [
      /steam (methane )?reform|natural gas/i,
      /electrolysis/i,
      /ammonia|fertili[sz]er/i,
      /refin/i,
      /steel/i,
      /transport|vehicle|shipping/i,
    ],
  },
  {
    question: 'What causes blackouts, and how do grids recover from them?',
    points: [
      /fault|damage|short circuit|overload/i,
      /cascad/i,
      /black start/i,
      /load shedding|rolling blackout/i,
      /diesel|auxiliary|batter/i,
    ],
  },
  {
    question: 'What types of concentrated solar power are there, and how efficient is each?',
    points: [/trough/i, /tower/i, /Fresnel/, /dish/i, /efficien.*\d+ ?%|\d+ ?%.*efficien/i],
  },
  {
    question: 'What are the security and privacy risks of smart grids?',
    points: [
      /cyber|hack|malware/i,
      /privacy|personal|usage data/i,
      /smart meter/i,
      /theft|tamper|fraud/i,
      /encrypt|NIST|authenticat/i,
    ],
  },
  {
    question: 'Compare geothermal energy and hydroelectricity on cost and environmental impact',
    points: [
      /geothermal.*(cost|capital)|drilling.*cost/i,
      /hydro.*cost|cost.*hydro/i,
      /geothermal.*(emi|toxic|earthquake|subsid)/i,
      /(hydro|dam|reservoir).*(ecosystem|habitat|fish|methane|greenhouse)/i,
    ],
  },
  {
    question: 'How are solar panels recycled, and how long do they last?',
    points: [
      /recycl.*(glass|silicon|alumin)|(glass|silicon|alumin).*recycl/i,
      /landfill|waste/i,
      /\b(20|25|30) (to \d+ )?years/i,
      /degrad/i,
    ],
  },
  {
    question: 'What is driving the energy transition, and what is holding it back?',
    points: [
      /climate/i,
      /energy security|independen/i,
      /(cost|price).*(fell|drop|decreas|cheap|fall)|cheap/i,
      /subsid|lobby/i,
      /mineral|metal|grid/i,
    ],
  },
  {
    question: 'Explain the risks of lithium-ion batteries: fire, recycling and human rights',
    points: [
      /thermal runaway/i,
      /flammable/i,
      /pyrometallurg|hydrometallurg/i,
      /recycl.*(cost|%|rate)/i,
      /cobalt|Congo/,
      /child|indigenous|Indigenous/,
    ],
  },
]
