import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A namenode and a datanode on loopback, in the folder that the argument names. */
public class MiniHdfs {
  public static void main(String[] arguments) throws Exception {
    Configuration settings = new Configuration();
    // So that listings have several pages, and files several blocks.
    settings.setInt("dfs.ls.limit", 3);
    settings.setInt("dfs.blocksize", 1 << 20);
    MiniDFSCluster cluster = new MiniDFSCluster.Builder(settings, new File(arguments[0])).build();
    System.out.println("ports " + cluster.getNameNodePort() + " " + cluster.getNameNode().getHttpAddress().getPort());
    System.in.read();
    Runtime.getRuntime().halt(0);
  }
}
