package store

// SwapSteps lets a test stop a restore between any two of its steps.
var SwapSteps = swapSteps

// LargestRebuilt is the size above which a serving bot leaves its file to the next start.
const LargestRebuilt = largestRebuilt
