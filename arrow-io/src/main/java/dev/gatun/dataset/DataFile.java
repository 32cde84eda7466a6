package dev.gatun.dataset;

import dev.gatun.file.InputFile;
import java.util.List;
import dev.gatun.type.Value;
/**
 * One of a dataset's files.
 *
 * @param name for the user, which for a spooled pipe is not its path
 * @param constants its values of the columns that come from its path
 */
record DataFile(InputFile file, String name, List<Value> constants) {}
