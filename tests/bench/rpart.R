# Times rpart for peers.py, and prints the seconds to fit and to predict.
# Arguments: CELLS PREDICTED ROWS FEATURES DEPTH [CATEGORICAL FEATURE]...
# CELLS holds doubles row by row, with the target last. Features count from 0.
library(rpart)

arguments <- commandArgs(trailingOnly = TRUE)
numbers <- as.integer(arguments[-(1:2)])
rows <- numbers[1]
columns <- numbers[2] + 1
data <- as.data.frame(matrix(readBin(arguments[1], "double", rows * columns), rows, byrow = TRUE))
names(data)[columns] <- "y"
for (feature in numbers[-(1:3)]) data[[feature + 1]] <- factor(data[[feature + 1]])

# Squared error on 0 and 1 ranks splits as Gini does. With "class", rpart would drop the splits that
# leave the error count unchanged.
control <- rpart.control(maxdepth = numbers[3], minsplit = 2, minbucket = 1, cp = 0, xval = 0,
                         maxcompete = 0, maxsurrogate = 0)
fit_time <- system.time(tree <- rpart(y ~ ., data, method = "anova", control = control))
predict_time <- system.time(predicted <- predict(tree, data))
writeBin(as.double(predicted), arguments[2])
cat(fit_time[["elapsed"]], predict_time[["elapsed"]])
